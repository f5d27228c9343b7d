# The client for Windows, on each of the two libraries.
cmake_minimum_required(VERSION 3.16)
project(client C)

add_subdirectory(../.. nqueens)

foreach(library nqueens static)
    add_executable(client-${library} client.c)
    target_link_libraries(client-${library} PRIVATE nqueens::${library})
endforeach()

add_library(bcryptprimitives MODULE bcryptprimitives.c)
set_target_properties(bcryptprimitives PROPERTIES PREFIX "")
