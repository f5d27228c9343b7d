# The shared library's names, for ELF and for Apple's systems. CMakeLists.txt reads this file as well as make,
# so each line stays a plain `NAME = text`.
#
# LINK_NAME is what cargo writes and the linker looks for, and SONAME what the loader looks for. Programs record
# RECORDED_NAME, which NAME_OPTION gives to the linker. No release breaks the ABI, so its number stays 0.
elf_LINK_NAME = libnqueens.so
elf_SONAME = libnqueens.so.0
elf_RECORDED_NAME = libnqueens.so.0
elf_NAME_OPTION = -soname

apple_LINK_NAME = libnqueens.dylib
apple_SONAME = libnqueens.0.dylib
apple_RECORDED_NAME = @rpath/libnqueens.0.dylib
apple_NAME_OPTION = -install_name
