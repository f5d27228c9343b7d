# For FetchContent and add_subdirectory: cargo builds the libraries, as the targets nqueens::nqueens (shared)
# and nqueens::static. `make install` installs them, with a package for find_package.
cmake_minimum_required(VERSION 3.16...3.25)

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
    message(FATAL_ERROR "A build in the source folder would overwrite the Makefile. Name another with -B.")
endif()

project(nqueens LANGUAGES NONE)

find_program(NQUEENS_CARGO cargo PATHS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
get_filename_component(beside_cargo "${NQUEENS_CARGO}" DIRECTORY)
find_program(NQUEENS_RUSTC rustc HINTS "${beside_cargo}" NO_CMAKE_FIND_ROOT_PATH)
if(NOT NQUEENS_CARGO OR NOT NQUEENS_RUSTC)
    message(FATAL_ERROR "nqueens needs Rust. Put cargo and rustc on the PATH, or set NQUEENS_CARGO and NQUEENS_RUSTC.")
endif()

set(NQUEENS_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(NQUEENS_RUST_TARGET "" CACHE STRING "Rust's name for the target, if it is not the host")
set(rust_target "${NQUEENS_RUST_TARGET}")

# Cargo builds for one of Apple's architectures at a time, and has its own name for arm64.
if(APPLE AND CMAKE_OSX_ARCHITECTURES)
    if(CMAKE_OSX_ARCHITECTURES MATCHES ";")
        message(FATAL_ERROR "nqueens builds for one architecture at a time, and CMAKE_OSX_ARCHITECTURES is "
            "\"${CMAKE_OSX_ARCHITECTURES}\". Build each in a folder of its own, and join the results with lipo.")
    endif()
    string(REGEX REPLACE "^arm64$" aarch64 architecture "${CMAKE_OSX_ARCHITECTURES}")
    if(NOT rust_target AND CMAKE_SYSTEM_NAME STREQUAL "Darwin")
        set(rust_target "${architecture}-apple-darwin")
    elseif(rust_target AND NOT rust_target MATCHES "^${architecture}-")
        message(FATAL_ERROR "NQUEENS_RUST_TARGET is ${rust_target}, but CMAKE_OSX_ARCHITECTURES asks for "
            "${CMAKE_OSX_ARCHITECTURES}.")
    endif()
endif()

if(rust_target)
    set(target_flag --target "${rust_target}")
elseif(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "To cross-build nqueens, set NQUEENS_RUST_TARGET, such as aarch64-unknown-linux-gnu.")
else()
    set(target_flag)
endif()
set(built "${NQUEENS_CARGO_TARGET_DIR}/${rust_target}/release")
set(here "${CMAKE_CURRENT_BINARY_DIR}")

# The static library needs the system libraries of Rust's standard library, which an empty crate lists.
file(WRITE "${here}/empty.rs" "")
execute_process(
    COMMAND "${NQUEENS_RUSTC}" empty.rs --crate-type staticlib ${target_flag} --print native-static-libs=system-libraries
    WORKING_DIRECTORY "${here}" RESULT_VARIABLE failed ERROR_VARIABLE cause)
if(failed)
    message(FATAL_ERROR "${NQUEENS_RUSTC} failed: ${failed}\n${cause}")
endif()
file(READ "${here}/system-libraries" system_libraries)
separate_arguments(system_libraries UNIX_COMMAND "${system_libraries}")
# The compiler adds its own runtime.
list(FILTER system_libraries EXCLUDE REGEX "^(-lgcc_s|/defaultlib:.*)$")

# `made` is cargo's name for the shared library, and `shared` the loader's.
set(static libnqueens.a)
set(import_library)
set(link_variable)
if(WIN32)
    set(made nqueens.dll)
    set(shared nqueens.dll)
    set(import_library libnqueens.dll.a)
    if(MSVC)
        set(static nqueens.lib)
        set(import_library nqueens.dll.lib)
    endif()
else()
    set(format elf)
    if(APPLE)
        set(format apple)
    endif()
    function(read_name name variable)
        file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/packaging/shared-library.mk" line REGEX "^${format}_${name} = ")
        string(REGEX REPLACE ".* = " "" value "${line}")
        set(${variable} "${value}" PARENT_SCOPE)
    endfunction()
    read_name(LINK_NAME made)
    read_name(SONAME shared)
    read_name(RECORDED_NAME soname)
    read_name(NAME_OPTION name_option)
    set(link_variable "NQUEENS_LINK_ARG=-Wl,${name_option},${soname}")
endif()

set(archives ${static} ${import_library})
list(TRANSFORM archives PREPEND "${built}/" OUTPUT_VARIABLE built_archives)
list(TRANSFORM archives PREPEND "${here}/")

# Optimised in every configuration, as a debug build counts too slowly to use. Make's job server is closed
# to this command, and cargo would warn of that.
add_custom_target(nqueens_cargo ALL
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS "RUSTC=${NQUEENS_RUSTC}" ${link_variable}
        "${NQUEENS_CARGO}" rustc --release --locked --lib --no-default-features --crate-type cdylib,staticlib
        ${target_flag} --target-dir "${NQUEENS_CARGO_TARGET_DIR}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${made}" "${here}/${shared}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${built_archives} "${here}"
    BYPRODUCTS "${here}/${shared}" ${archives}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

add_library(nqueens::nqueens SHARED IMPORTED GLOBAL)
set_target_properties(nqueens::nqueens PROPERTIES IMPORTED_LOCATION "${here}/${shared}")
if(WIN32)
    set_target_properties(nqueens::nqueens PROPERTIES IMPORTED_IMPLIB "${here}/${import_library}")
else()
    set_target_properties(nqueens::nqueens PROPERTIES IMPORTED_SONAME "${soname}")
endif()

add_library(nqueens::static STATIC IMPORTED GLOBAL)
set_target_properties(nqueens::static PROPERTIES
    IMPORTED_LOCATION "${here}/${static}"
    INTERFACE_LINK_LIBRARIES "${system_libraries}")

foreach(library nqueens::nqueens nqueens::static)
    set_target_properties(${library} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
    add_dependencies(${library} nqueens_cargo)
endforeach()
