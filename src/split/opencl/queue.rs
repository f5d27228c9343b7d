//! Owned OpenCL objects, and one in-order queue whose every command has its outcome checked.

use std::ffi::{CStr, c_void};
use std::marker::PhantomData;
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use cl3::error_codes::{self as codes, error_text};
use cl3::types::{CL_BLOCKING, cl_int};
use cl3::{command_queue as queue, context, event, kernel, memory, program};

use super::device::{Found, number, text};
use crate::Error;

/// The shortest and the longest sleep between two looks at a command.
const NAPS: [Duration; 2] = [Duration::from_micros(10), Duration::from_micros(400)];

/// Why a device's work ended early.
#[derive(Debug)]
pub(super) enum Setback {
    Fatal(Error),
    /// The device refused memory, and may do with less.
    Refused(Error),
    /// The planes hold less than was added to them.
    Overflow,
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

/// Data that a kernel may read and write.
///
/// # Safety
/// The type has no padding, and every pattern of bits is a value of it.
pub(super) unsafe trait Plain: Copy {}
// SAFETY: an integer.
unsafe impl Plain for u16 {}
// SAFETY: an integer.
unsafe impl Plain for u32 {}
// SAFETY: an integer.
unsafe impl Plain for u64 {}
// SAFETY: an array has no padding of its own.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// One reference to an OpenCL object. The driver keeps what queued commands still use.
struct Reference {
    raw: *mut c_void,
    release: unsafe fn(*mut c_void) -> Result<(), cl_int>,
}

impl Drop for Reference {
    fn drop(&mut self) {
        // SAFETY: this is the one release of the reference. A lost device may refuse it.
        let _ = unsafe { (self.release)(self.raw) };
    }
}

/// An array on the device. It has no memory until [`CommandQueue::reserve`] gives it some.
pub(super) struct DeviceArray<T> {
    handle: Option<Reference>,
    capacity: usize,
    items: PhantomData<T>,
}

impl<T> Default for DeviceArray<T> {
    fn default() -> Self {
        Self { handle: None, capacity: 0, items: PhantomData }
    }
}

impl<T> DeviceArray<T> {
    fn raw(&self) -> *mut c_void {
        self.handle.as_ref().map_or(null_mut(), |handle| handle.raw)
    }

    pub(super) fn capacity(&self) -> usize {
        self.capacity
    }

    pub(super) fn argument(&self) -> KernelArgument<'_> {
        KernelArgument::Buffer(self.raw(), PhantomData)
    }
}

#[derive(Clone, Copy)]
pub(super) enum KernelArgument<'a> {
    Number(usize),
    Buffer(*mut c_void, PhantomData<&'a ()>),
}

pub(super) struct CompiledKernel {
    handle: Reference,
    /// The work-items in each of its groups.
    items: usize,
}

/// A device's context, its program and its queue.
pub(super) struct CommandQueue<'a> {
    found: &'a Found,
    /// The commands whose outcome is not known yet.
    pending: Vec<Reference>,
    program: Reference,
    queue: Reference,
    context: Reference,
}

fn error(found: &Found, action: &str, code: cl_int) -> Error {
    let cause = format!("{} could not {action}: {} ({code})", found.label(), error_text(code));
    match code {
        codes::CL_MEM_OBJECT_ALLOCATION_FAILURE | codes::CL_OUT_OF_HOST_MEMORY => Error::OutOfMemory(cause),
        _ => Error::Device(cause),
    }
}

/// Drivers allocate at a buffer's first use, and differ in the code by which they refuse.
fn fault(found: &Found, action: &str, code: cl_int) -> Setback {
    match error(found, action, code) {
        error @ Error::OutOfMemory(_) => Setback::Refused(error),
        error if code == codes::CL_OUT_OF_RESOURCES => Setback::Refused(error),
        error => Setback::Fatal(error),
    }
}

impl<'a> CommandQueue<'a> {
    /// Opens the device and compiles `source` for it.
    pub(super) fn new(found: &'a Found, source: &str) -> Result<Self, Error> {
        let own = |made: Result<*mut c_void, cl_int>, release, action| match made {
            Ok(raw) => Ok(Reference { raw, release }),
            Err(code) => Err(error(found, action, code)),
        };
        let properties = [context::CL_CONTEXT_PLATFORM, found.platform as isize, 0];
        let made = context::create_context(&[found.id], properties.as_ptr(), None, null_mut());
        let context = own(made, context::release_context, "start")?;
        // SAFETY: the device is the context's.
        let made = unsafe { queue::create_command_queue(context.raw, found.id, 0) };
        let queue = own(made, queue::release_command_queue, "make a queue")?;
        let made = program::create_program_with_source(context.raw, &[source]);
        let program = own(made, program::release_program, "take the kernels")?;
        // Without -w, some compilers write their warnings to the host's standard error.
        match program::build_program(program.raw, &[found.id], c"-w -cl-std=CL1.2", None, null_mut()) {
            Ok(()) => Ok(Self { found, pending: Vec::new(), program, queue, context }),
            Err(code) => {
                let log =
                    program::get_program_build_data(program.raw, found.id, program::CL_PROGRAM_BUILD_LOG);
                let log: String = text(&log.unwrap_or_default()).chars().take(400).collect();
                Err(error(found, &format!("compile the OpenCL 1.2 kernels (its log: {log:?})"), code))
            }
        }
    }

    fn check<T>(&self, action: &str, outcome: Result<T, cl_int>) -> Result<T, Setback> {
        outcome.map_err(|code| fault(self.found, action, code))
    }

    /// The kernel of this name, which was compiled for groups of `items`.
    pub(super) fn kernel(&self, name: &CStr, items: usize) -> Result<CompiledKernel, Error> {
        let made = kernel::create_kernel(self.program.raw, name);
        let raw = made.map_err(|code| error(self.found, "find a kernel", code))?;
        Ok(CompiledKernel { handle: Reference { raw, release: kernel::release_kernel }, items })
    }

    /// Makes room for `length` items. A buffer that has to grow loses its contents.
    pub(super) fn reserve<T: Plain>(
        &mut self,
        buffer: &mut DeviceArray<T>,
        length: usize,
    ) -> Result<(), Setback> {
        let length = length.max(1);
        if length <= buffer.capacity {
            return Ok(());
        }
        let bytes = length.saturating_mul(size_of::<T>());
        if bytes as u64 > self.found.largest_buffer {
            let cause = format!("{} allows no buffer of {bytes} bytes", self.found.label());
            return Err(Setback::Refused(Error::OutOfMemory(cause)));
        }
        // The old memory goes first, so that the two never add up.
        self.wait()?;
        *buffer = DeviceArray::default();
        // SAFETY: no host memory is passed.
        let made =
            unsafe { memory::create_buffer(self.context.raw, memory::CL_MEM_READ_WRITE, bytes, null_mut()) };
        let raw = self.check("allocate memory", made)?;
        (buffer.handle, buffer.capacity) =
            (Some(Reference { raw, release: memory::release_mem_object }), length);
        Ok(())
    }

    /// Makes `items` the buffer's first ones.
    pub(super) fn upload<T: Plain>(
        &mut self,
        buffer: &mut DeviceArray<T>,
        items: &[T],
    ) -> Result<(), Setback> {
        self.reserve(buffer, items.len())?;
        if items.is_empty() {
            return Ok(());
        }
        let (bytes, from) = (size_of_val(items), items.as_ptr().cast());
        self.wait()?;
        // SAFETY: the call blocks until it has read `items`, and the driver checks the buffer's bounds.
        let sent = unsafe {
            queue::enqueue_write_buffer(self.queue.raw, buffer.raw(), CL_BLOCKING, 0, bytes, from, 0, null())
        };
        self.track("receive data", sent)?;
        self.wait()
    }

    /// The buffer's first `length` items, at least one, once every command so far has succeeded.
    pub(super) fn read<T: Plain + Default>(
        &mut self,
        buffer: &DeviceArray<T>,
        length: usize,
    ) -> Result<Vec<T>, Setback> {
        let mut items = crate::memory::filled(T::default(), length)?;
        let (bytes, to) = (size_of_val(&items[..]), items.as_mut_ptr().cast());
        self.wait()?;
        // SAFETY: the call blocks until it has filled `items`, for which any bits will do.
        let sent = unsafe {
            queue::enqueue_read_buffer(self.queue.raw, buffer.raw(), CL_BLOCKING, 0, bytes, to, 0, null())
        };
        self.track("send data", sent)?;
        self.wait()?;
        Ok(items)
    }

    /// Makes the buffer's first `length` items zero.
    pub(super) fn clear(&mut self, buffer: &mut DeviceArray<u32>, length: usize) -> Result<(), Setback> {
        self.reserve(buffer, length)?;
        let zero = std::ptr::from_ref::<u32>(&0).cast();
        // SAFETY: the pattern is a constant of 4 bytes, and the driver checks the buffer's bounds.
        let sent = unsafe {
            queue::enqueue_fill_buffer(self.queue.raw, buffer.raw(), zero, 4, 0, 4 * length.max(1), 0, null())
        };
        self.track("clear memory", sent)
    }

    /// Starts `groups` work-groups, at least one, and does not wait for them.
    ///
    /// # Safety
    /// The arguments are those that the kernel declares, and keep all its accesses within their buffers.
    pub(super) unsafe fn launch(
        &mut self,
        kernel: &CompiledKernel,
        groups: usize,
        arguments: &[KernelArgument<'_>],
    ) -> Result<(), Setback> {
        fn bytes_of<T>(value: &T) -> (usize, *const c_void) {
            (size_of::<T>(), std::ptr::from_ref(value).cast())
        }
        let raw = kernel.handle.raw;
        for (index, argument) in (0..).zip(arguments) {
            let narrow;
            let (size, value) = match argument {
                KernelArgument::Buffer(memory, _) => bytes_of(memory),
                KernelArgument::Number(number) => {
                    narrow = self.check(
                        "take a number",
                        u32::try_from(*number).or(Err(codes::CL_INVALID_ARG_VALUE)),
                    )?;
                    bytes_of(&narrow)
                }
            };
            // SAFETY: the call copies the value, and a kernel belongs to one thread.
            self.check("take an argument", unsafe { kernel::set_kernel_arg(raw, index, size, value) })?;
        }
        let items = groups * kernel.items;
        // SAFETY: the call copies both sizes; the rest is the caller's promise.
        let sent = unsafe {
            queue::enqueue_nd_range_kernel(self.queue.raw, raw, 1, null(), &items, &kernel.items, 0, null())
        };
        self.track("start a kernel", sent)
    }

    fn track(&mut self, action: &str, sent: Result<*mut c_void, cl_int>) -> Result<(), Setback> {
        if sent.is_err() {
            self.drain();
        }
        self.pending.push(Reference { raw: self.check(action, sent)?, release: event::release_event });
        self.check(action, queue::flush(self.queue.raw))
    }

    /// Waits for every command. A queue may go on after one has failed, so each is asked for its outcome.
    /// It sleeps, since some drivers spin on a core in each call that blocks.
    pub(super) fn wait(&mut self) -> Result<(), Setback> {
        let start = Instant::now();
        for command in std::mem::take(&mut self.pending) {
            loop {
                let status = event::get_event_data(command.raw, event::CL_EVENT_COMMAND_EXECUTION_STATUS);
                match status.map_or_else(|code| code, |bytes| number(&bytes) as cl_int) {
                    event::CL_COMPLETE => break,
                    1.. => std::thread::sleep((start.elapsed() / 16).clamp(NAPS[0], NAPS[1])),
                    // Here this code stands for a kernel that was killed, and not for a want of memory.
                    code @ codes::CL_OUT_OF_RESOURCES => {
                        return Err(error(self.found, "finish its work", code).into());
                    }
                    code => return Err(fault(self.found, "finish its work", code)),
                }
            }
        }
        Ok(())
    }

    /// Lets the commands end, for work whose result is of no use any more.
    pub(super) fn drain(&mut self) {
        // A lost device shows again at the next command.
        let _ = queue::finish(self.queue.raw);
        self.pending.clear();
    }
}

impl Drop for CommandQueue<'_> {
    fn drop(&mut self) {
        self.drain();
    }
}
