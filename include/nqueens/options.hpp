// Part of nqueens.hpp: how a call runs.
#ifndef NQUEENS_FAST_OPTIONS_HPP
#define NQUEENS_FAST_OPTIONS_HPP

#include <functional>

#include "result.hpp"

namespace nqueens {
inline namespace NQUEENS_NAMESPACE {

/// A flag that stops the calls whose options hold it.
class Cancel : public nqueens_detail::Handle<nqueens_cancel, nqueens_cancel_free> {
public:
    Cancel() { open(nqueens_cancel_new); }

    /// Stops running calls, and later ones until `reset`. Safe in a signal handler.
    void trigger() const { nqueens_cancel_trigger(get()); }
    void reset() const { nqueens_cancel_reset(get()); }
    bool is_triggered() const { return nqueens_cancel_is_triggered(get()) != 0; }
};

/// Threads, method, limits, progress and cancellation: each setter is a `nqueens_options_*` function.
class Options : public nqueens_detail::Handle<nqueens_options, nqueens_options_free> {
public:
    /// Takes the fraction that is done, and returns whether to go on. It may throw.
    using Progress = std::function<bool(double)>;

    Options() { open(nqueens_options_new); }

    Options& threads(uint32_t threads) { return set(nqueens_options_set_threads(get(), threads)); }
    Options& method(nqueens_method method) { return set(nqueens_options_set_method(get(), method)); }
    Options& join(nqueens_join join) { return set(nqueens_options_set_join(get(), join)); }
    Options& kernel(nqueens_kernel kernel) { return set(nqueens_options_set_kernel(get(), kernel)); }
    Options& backend(nqueens_backend backend) { return set(nqueens_options_set_backend(get(), backend)); }
    Options& device(uint32_t index) { return set(nqueens_options_add_device(get(), index)); }
    Options& memory_limit(uint64_t bytes) { return set(nqueens_options_set_memory_limit(get(), bytes)); }
    Options& time_limit(double seconds) { return set(nqueens_options_set_time_limit(get(), seconds)); }
    Options& plan(uint32_t version) { return set(nqueens_options_set_plan(get(), version)); }

    Options& checkpoint(const std::string& path) {
        return set(nqueens_options_set_checkpoint(get(), path.c_str()));
    }

    Options& cancel(const Cancel& cancel) {
        note(cancel.status());
        return set(nqueens_options_set_cancel(get(), cancel.get()));
    }

    /// An empty function removes the callback.
    Options& progress(Progress report) {
        progress_ = report ? std::make_shared<Progress>(std::move(report)) : nullptr;
        return set(nqueens_options_set_progress(get(), progress_ ? &callback : nullptr, progress_.get()));
    }

private:
    friend class Cursor;

    Options& set(nqueens_status code) { return note(code), *this; }

    static int callback(double fraction, void* user) noexcept {
        const auto report = [&] { return (*static_cast<Progress*>(user))(fraction); };
        nqueens_detail::Call* const call = nqueens_detail::Call::current();
        // A C function that was given `get()` has nowhere to rethrow: an exception only stops it.
        return call ? call->shield(report) : nqueens_detail::Call().shield(report);
    }

    // Cursors share it, as they may outlive the options.
    std::shared_ptr<Progress> progress_;
};

}  // namespace NQUEENS_NAMESPACE
}  // namespace nqueens

#endif
