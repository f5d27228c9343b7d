"""The failures that no built-in exception names."""


class Error(Exception):
    """The base of this package's own exceptions."""


class TimeLimitError(Error, TimeoutError):
    """The time limit passed before the call had its result."""


class CancelledError(Error):
    """The `cancel` event was set before the call had its result."""


class UnsupportedError(Error, ValueError):
    """The chosen method or back end does not do this operation."""


class DeviceError(Error):
    """An OpenCL device failed or was lost."""


class NoDeviceError(DeviceError):
    """A GPU was asked for, and there is no OpenCL or no such device."""


class JournalError(Error):
    """A journal is damaged, in use, of another count, or no journal at all."""


class MismatchError(Error):
    """Two computations of the same thing disagree."""


class TextWarning(UserWarning):
    """A reader passed over something that may matter. No board gives it: what is unknown is refused."""
