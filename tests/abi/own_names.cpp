// Part of client.cpp: a file with its own class under an old name.
#define NQUEENS_NO_OLD_NAMES
#include <nqueens.hpp>

struct NQueenState {
    uint32_t size;
};

size_t count_beside_own_names() { return nqueens::Board(NQueenState{8}.size).count().value().lo; }
