// Counts, and lists through the cursor, with cgo. Run: go run example.go
package main

// #cgo pkg-config: nqueens
// #include <nqueens.h>
import "C"

import (
	"errors"
	"fmt"
	"log"
	"math/big"
	"runtime"
	"strings"
)

// call keeps the goroutine on one thread, since nqueens_last_error is that of the calling thread.
func call(function func() C.nqueens_status) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if function() != C.NQUEENS_OK {
		return errors.New(C.GoString(C.nqueens_last_error()))
	}
	return nil
}

func must(function func() C.nqueens_status) {
	if err := call(function); err != nil {
		log.Fatal(err)
	}
}

func newBoard(n C.uint32_t) (board *C.nqueens_board) {
	must(func() C.nqueens_status { return C.nqueens_board_new(n, &board) })
	return board
}

func count(board *C.nqueens_board) *big.Int {
	var total C.nqueens_u128
	must(func() C.nqueens_status { return C.nqueens_count(board, nil, &total) })
	high := new(big.Int).SetUint64(uint64(total.hi))
	return high.Lsh(high, 64).Or(high, new(big.Int).SetUint64(uint64(total.lo)))
}

func list(board *C.nqueens_board, visit func(rows []C.uint32_t)) {
	var cursor *C.nqueens_cursor
	must(func() C.nqueens_status { return C.nqueens_cursor_new(board, nil, C.NQUEENS_LISTING_ALL, &cursor) })
	defer C.nqueens_cursor_free(cursor)

	n := C.size_t(C.nqueens_board_size(board))
	rows := make([]C.uint32_t, 1024*n+1)
	for filled := C.size_t(1); filled > 0; {
		must(func() C.nqueens_status { return C.nqueens_cursor_next(cursor, &rows[0], C.size_t(len(rows)), &filled) })
		for index := C.size_t(0); index < filled; index++ {
			visit(rows[index*n : (index+1)*n])
		}
	}
}

func main() {
	twelve, six := newBoard(12), newBoard(6)
	defer C.nqueens_board_free(twelve)
	defer C.nqueens_board_free(six)

	fmt.Println("12 queens:", count(twelve), "solutions")
	list(six, func(rows []C.uint32_t) { fmt.Println(strings.Trim(fmt.Sprint(rows), "[]")) })
	if err := call(func() C.nqueens_status { return C.nqueens_board_block(six, 6, 0) }); err != nil {
		fmt.Println("refused:", err)
	}
}
