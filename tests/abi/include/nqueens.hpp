// nqueens for C++11 and later, with or without exceptions. MIT licence.
//
// It brings RAII wrappers in namespace nqueens, and the old SolveNQueenImpl and NQueenState.
// A file that has its own copies of those two defines NQUEENS_NO_OLD_NAMES before it includes this one.
#ifndef NQUEENS_FAST_HPP
#define NQUEENS_FAST_HPP

#include "nqueens/board.hpp"
#include "nqueens/options.hpp"
#include "nqueens/result.hpp"

#ifndef NQUEENS_NO_OLD_NAMES
#include "nqueens/old.hpp"
#endif

#endif
