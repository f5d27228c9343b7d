# The client for Windows, on each of the two libraries.
cmake_minimum_required(VERSION 3.16)
project(client C)

add_subdirectory(../.. nqueens)

foreach(library nqueens static)
    add_executable(client-${library} client.c)
    # Declares the `alarm` that the harness's header names.
    target_compile_definitions(client-${library} PRIVATE __USE_MINGW_ALARM)
    target_link_libraries(client-${library} PRIVATE nqueens::${library})
endforeach()
