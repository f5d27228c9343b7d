// Part of nqueens.hpp: how the wrappers keep exceptions out of the library's frames.
#ifndef NQUEENS_FAST_DETAIL_HPP
#define NQUEENS_FAST_DETAIL_HPP

#include <stddef.h>

#include <exception>

// Inline code differs with and without exceptions, so each kind has a namespace of its own and the
// linker cannot mix them up.
#if defined(__cpp_exceptions) || defined(__EXCEPTIONS) || defined(_CPPUNWIND)
#define NQUEENS_HAS_EXCEPTIONS 1
#define NQUEENS_NAMESPACE nqueens_v1
#define NQUEENS_NAMESPACE_OLD nqueens_old_v1
#else
#define NQUEENS_HAS_EXCEPTIONS 0
#define NQUEENS_NAMESPACE nqueens_v1_no_exceptions
#define NQUEENS_NAMESPACE_OLD nqueens_old_v1_no_exceptions
#endif

namespace nqueens {
inline namespace NQUEENS_NAMESPACE {
// Not `detail`, which `using namespace nqueens` would make ambiguous with the caller's own.
namespace nqueens_detail {

// One call into the library. It holds what a callback threw until the library has returned.
class Call {
public:
    Call() : outer_(current()) { current() = this; }
    ~Call() { current() = outer_; }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    // The innermost call of this thread. Options serve many threads at once, so their progress
    // callback has no other way to find its call.
    static Call*& current() {
        static thread_local Call* call = nullptr;
        return call;
    }

    // Runs a callback that says whether to go on, and gives the C callback's return value.
    template <typename Func>
    int shield(Func&& go_on) noexcept {
#if NQUEENS_HAS_EXCEPTIONS
        try {
            return !thrown_ && go_on() ? 0 : 1;
        } catch (...) {
            thrown_ = std::current_exception();
            return 1;
        }
#else
        return go_on() ? 0 : 1;
#endif
    }

    void rethrow() const {
#if NQUEENS_HAS_EXCEPTIONS
        if (thrown_) std::rethrow_exception(thrown_);
#endif
    }

private:
    Call* outer_;
    std::exception_ptr thrown_;
};

// The `user` of a C listing callback, which hands each solution to `visit(rows, n)`.
template <typename Row, typename Func>
struct Visitor {
    Call& call;
    Func& visit;

    static int callback(const Row* rows, size_t n, void* user) noexcept {
        Visitor& self = *static_cast<Visitor*>(user);
        return self.call.shield([&] { return self.visit(rows, n); });
    }
};

}  // namespace nqueens_detail
}  // namespace NQUEENS_NAMESPACE
}  // namespace nqueens

#endif
