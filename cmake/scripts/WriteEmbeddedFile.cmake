# cmake -DINPUT=FILE -DOUTPUT=SOURCE -DNAME=CONSTANT -P WriteEmbeddedFile.cmake
# Writes a C++ definition of a file's bytes. A string literal compiles far faster than an array.
cmake_minimum_required(VERSION 3.25)

file(SIZE "${INPUT}" size)
file(READ "${INPUT}" bytes HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
file(WRITE "${OUTPUT}" "#include <string_view>
namespace kumiko::embedded {
extern constinit const std::string_view ${NAME}{\"${bytes}\", ${size}};
}
")
