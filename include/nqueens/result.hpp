// Part of nqueens.hpp: statuses, results and counts.
#ifndef NQUEENS_FAST_RESULT_HPP
#define NQUEENS_FAST_RESULT_HPP

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "../nqueens.h"
#include "detail.hpp"

namespace nqueens {
inline namespace NQUEENS_NAMESPACE {

/// A failure, as an exception.
class Error : public std::runtime_error {
public:
    Error(nqueens_status code, const std::string& message) : std::runtime_error(message), code_(code) {}

    /// One of the `NQUEENS_*` statuses.
    nqueens_status code() const { return code_; }

private:
    nqueens_status code_;
};

/// How a call ended.
class Status {
public:
    /// Takes what a C function has just returned on this thread, with its message.
    explicit Status(nqueens_status code = NQUEENS_OK)
        : code_(code), message_(code == NQUEENS_OK ? "" : nqueens_last_error()) {}

    /// Whether the call succeeded.
    bool ok() const { return code_ == NQUEENS_OK; }
    /// One of the `NQUEENS_*` statuses.
    nqueens_status code() const { return code_; }
    /// The cause of a failure, and empty for success.
    const std::string& message() const { return message_; }

    /// Throws `Error` for a failure. Without exceptions it calls `std::terminate`, so ask `ok` first.
    void require() const {
        if (ok()) return;
#if NQUEENS_HAS_EXCEPTIONS
        throw Error(code_, message_);
#else
        std::terminate();
#endif
    }

private:
    nqueens_status code_;
    std::string message_;
};

/// A value, or the failure that kept a call from giving one.
template <typename T>
class Result : public Status {
public:
    Result(Status status, T value) : Status(std::move(status)), value_(std::move(value)) {}

    /// The value, after `require`: a failed call's is never seen.
    const T& value() const& { return require(), value_; }
    T value() && { return require(), std::move(value_); }

private:
    T value_;
};

/// An exact count: `hi` * 2^64 + `lo`.
struct Count : nqueens_u128 {
    Count(uint64_t low = 0, uint64_t high = 0) : nqueens_u128{low, high} {}

    /// The count in decimal digits.
    std::string str() const {
        char text[NQUEENS_U128_TEXT_SIZE] = "";
        nqueens_u128_format(this, text, sizeof text);
        return text;
    }

    friend bool operator==(const Count& a, const Count& b) { return a.lo == b.lo && a.hi == b.hi; }
    friend bool operator!=(const Count& a, const Count& b) { return !(a == b); }
};

namespace nqueens_detail {

// Runs `enter`, which calls the library, and then rethrows what a callback threw.
template <typename Func>
Status run(Func&& enter) {
    Call call;
    Status status(enter(call));
    call.rethrow();
    return status;
}

// Owns a C handle. It keeps the first failure of its constructor or a setter, and each operation that
// uses it returns that failure: an unchecked slip cannot turn into the answer for another board.
template <typename T, void (*Free)(T*)>
class Handle {
public:
    /// The C handle. Null if the constructor failed, and after a move.
    T* get() const { return handle_.get(); }
    /// The first failure of the constructor or a setter, if any.
    const Status& status() const { return status_; }

protected:
    // Runs `make`, which calls a C constructor, and owns what that makes.
    template <typename Func>
    void open(Func&& make) {
        T* handle = nullptr;
        const nqueens_status code = make(&handle);
        handle_.reset(handle);
        note(code);
    }

    void note(nqueens_status code) { note(Status(code)); }
    void note(const Status& status) {
        if (status_.ok()) status_ = status;
    }

private:
    struct Deleter {
        void operator()(T* handle) const { Free(handle); }
    };
    std::unique_ptr<T, Deleter> handle_;
    Status status_;
};

}  // namespace nqueens_detail
}  // namespace NQUEENS_NAMESPACE
}  // namespace nqueens

#endif
