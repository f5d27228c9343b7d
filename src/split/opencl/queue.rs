//! Owned OpenCL objects, and a queue that waits for each command and checks its outcome.

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};
use std::sync::Mutex;
use std::time::Duration;

use bytemuck::{Pod, bytes_of};
use cl3::command_queue::{self as queue, enqueue_nd_range_kernel, enqueue_read_buffer, enqueue_write_buffer};
use cl3::error_codes::{CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES};
use cl3::types::{CL_TRUE, cl_int};
use cl3::{context, error_codes::error_text, event, kernel, memory, program};

use super::device::{Found, number, text};
use super::pace::Pace;
use super::source::{Duty, KERNELS, USEFUL_ITEMS, source, too_few_items};
use crate::runtime::{Instant, Poll};
use crate::{Error, Result};

/// The shortest and the longest sleep between two looks at a command.
const NAPS: [Duration; 2] = [Duration::from_micros(10), Duration::from_micros(400)];
/// Drivers allocate at a buffer's first use, and differ in the code by which they refuse.
const REFUSALS: [cl_int; 3] = [CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_HOST_MEMORY, CL_OUT_OF_RESOURCES];

fn error(found: &Found, action: &str, code: cl_int) -> Error {
    let cause = format!("{} could not {action}: {} ({code})", found.label(), error_text(code));
    if REFUSALS[..2].contains(&code) { Error::OutOfMemory(cause) } else { Error::Device(cause) }
}

/// One reference to an OpenCL object.
struct Reference {
    raw: *mut c_void,
    release: Release,
}

type Release = unsafe fn(*mut c_void) -> Result<(), cl_int>;
type Made = Result<*mut c_void, cl_int>;

fn own(found: &Found, action: &str, made: Made, release: Release) -> Result<Reference> {
    made.map(|raw| Reference { raw, release }).map_err(|code| error(found, action, code))
}

impl Drop for Reference {
    fn drop(&mut self) {
        // SAFETY: this is the one release of the reference. A lost device may refuse it.
        let _ = unsafe { (self.release)(self.raw) };
    }
}

/// Memory on the device. It has none until [`Queue::reserve`] gives it some.
#[derive(Default)]
pub(super) struct Buffer {
    handle: Option<Reference>,
    bytes: usize,
}

impl Buffer {
    fn raw(&self) -> *mut c_void {
        self.handle.as_ref().map_or(null_mut(), |handle| handle.raw)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Argument<'a> {
    Number(u32),
    Bytes(&'a [u8]),
    Memory(&'a Buffer),
}

struct Kernel {
    handle: Reference,
    /// The work-items in each of its groups.
    items: usize,
    pace: Pace,
}

/// A device's context, with the kernels compiled for it.
pub(super) struct Program<'a> {
    pub(super) found: &'a Found,
    program: Reference,
    context: Reference,
}

// SAFETY: OpenCL lets any thread use a context and a built program.
unsafe impl Sync for Program<'_> {}

impl<'a> Program<'a> {
    pub(super) fn new(found: &'a Found) -> Result<Self> {
        let properties = [context::CL_CONTEXT_PLATFORM, found.platform as isize, 0];
        let made = context::create_context(&[found.id], properties.as_ptr(), None, null_mut());
        let context = own(found, "start", made, context::release_context)?;
        let made = program::create_program_with_source(context.raw, &[&source()]);
        let program = own(found, "take the kernels", made, program::release_program)?;
        // Without -w, some compilers write their warnings to the host's standard error.
        let built = program::build_program(program.raw, &[found.id], c"-w -cl-std=CL1.2", None, null_mut());
        let Err(code) = built else { return Ok(Self { found, program, context }) };
        let log = program::get_program_build_data(program.raw, found.id, program::CL_PROGRAM_BUILD_LOG);
        let log: String = text(&log.unwrap_or_default()).chars().take(400).collect();
        Err(error(found, &format!("compile the OpenCL 1.2 kernels (its log: {log:?})"), code))
    }

    /// Its groups have as many items as the device runs in step, within the driver's limit for this kernel.
    fn kernel(&self, name: &CStr) -> Result<Kernel> {
        let (found, made) = (self.found, kernel::create_kernel(self.program.raw, name));
        let handle = own(found, "find a kernel", made, kernel::release_kernel)?;
        let ask = |property| {
            let answer = kernel::get_kernel_work_group_data(handle.raw, found.id, property);
            answer.map(|bytes| number(&bytes)).map_err(|code| error(found, "describe a kernel", code))
        };
        let wanted = ask(kernel::CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)?.max(USEFUL_ITEMS);
        let items = wanted.min(ask(kernel::CL_KERNEL_WORK_GROUP_SIZE)?).min(found.largest_group);
        match too_few_items(items) {
            Some(reason) => Err(Error::Unsupported(format!("{} {reason}", found.label()))),
            None => Ok(Kernel { handle, items: items as usize, pace: Pace::FIRST }),
        }
    }
}

pub(super) struct Queue<'a> {
    program: &'a Program<'a>,
    handle: Reference,
    kernels: Vec<Kernel>,
    pub(super) found: &'a Found,
    pub(super) poll: Poll<'a>,
    /// Whether the last failure was a refusal of memory, so that less may do.
    pub(super) has_refused: Cell<bool>,
}

impl<'a> Queue<'a> {
    pub(super) fn new(program: &'a Program<'a>, poll: Poll<'a>) -> Result<Self> {
        // SAFETY: the device is the context's.
        let made = unsafe { queue::create_command_queue(program.context.raw, program.found.id, 0) };
        let handle = own(program.found, "make a queue", made, queue::release_command_queue)?;
        let kernels = crate::memory::try_collect(KERNELS.map(|name| program.kernel(name)))?;
        Ok(Self { program, handle, kernels, found: program.found, poll, has_refused: Cell::new(false) })
    }

    fn check<T>(&self, action: &str, outcome: Result<T, cl_int>) -> Result<T> {
        self.has_refused.set(outcome.as_ref().is_err_and(|code| REFUSALS.contains(code)));
        outcome.map_err(|code| error(self.found, action, code))
    }

    /// Makes room for so many bytes. A buffer that has to grow loses its contents.
    pub(super) fn reserve(&self, buffer: &mut Buffer, bytes: usize) -> Result<()> {
        if bytes > buffer.bytes {
            // The old memory goes first, so that the two never add up.
            *buffer = Buffer::default();
            let (context, flags) = (self.program.context.raw, memory::CL_MEM_READ_WRITE);
            // SAFETY: no host memory is passed.
            let made = unsafe { memory::create_buffer(context, flags, bytes, null_mut()) };
            let raw = self.check("allocate memory", made)?;
            *buffer = Buffer { handle: Some(Reference { raw, release: memory::release_mem_object }), bytes };
        }
        Ok(())
    }

    /// Makes `items`, of which there is at least one, the buffer's first.
    pub(super) fn upload<T: Pod>(&self, buffer: &mut Buffer, items: &[T]) -> Result<()> {
        let (queue, bytes, from) = (self.handle.raw, size_of_val(items), items.as_ptr().cast());
        self.reserve(buffer, bytes)?;
        // SAFETY: the call blocks until it has read `items`, and the driver checks the buffer's bounds.
        let sent = unsafe { enqueue_write_buffer(queue, buffer.raw(), CL_TRUE, 0, bytes, from, 0, null()) };
        self.finish("receive data", sent)
    }

    /// The buffer's item number `index`.
    pub(super) fn read<T: Pod>(&self, buffer: &Buffer, index: usize) -> Result<T> {
        let (queue, mut item, bytes) = (self.handle.raw, T::zeroed(), size_of::<T>());
        let (start, to) = (index * bytes, (&raw mut item).cast());
        // SAFETY: the call blocks until it has filled `item`, and the driver checks the buffer's bounds.
        let sent = unsafe { enqueue_read_buffer(queue, buffer.raw(), CL_TRUE, start, bytes, to, 0, null()) };
        self.finish("send data", sent).map(|()| item)
    }

    /// Runs some work-groups that each have so much work, in as many launches as the kernel's pace asks for.
    ///
    /// # Safety
    /// The arguments are those that the kernel declares after `first_group`, and keep it within their buffers.
    pub(super) unsafe fn run(
        &mut self,
        duty: Duty,
        [groups, work]: [usize; 2],
        own: &[Argument],
    ) -> Result<()> {
        /// PoCL aborts its host if two queues run one kernel at once, and has no idle core for that anyway.
        static POCL: Mutex<()> = Mutex::new(());
        let Kernel { handle: Reference { raw, .. }, items, .. } = self.kernels[duty as usize];
        let (queue, mut first) = (self.handle.raw, 0);
        while first < groups {
            self.poll.check()?;
            for (index, argument) in (0..).zip([&Argument::Number(first as u32)].into_iter().chain(own)) {
                let value = match argument {
                    Argument::Number(number) => bytes_of(number),
                    Argument::Bytes(bytes) => bytes,
                    Argument::Memory(buffer) => &buffer.raw().expose_provenance().to_ne_bytes(),
                };
                // SAFETY: the call copies the value, and a kernel belongs to one thread.
                let taken = unsafe { kernel::set_kernel_arg(raw, index, value.len(), value.as_ptr().cast()) };
                self.check("take an argument", taken)?;
            }
            let taken =
                self.kernels[duty as usize].pace.groups(work, self.found.compute_units).min(groups - first);
            let _alone = (self.found.device.platform == "Portable Computing Language").then(|| POCL.lock());
            let (all, start) = (taken * items, Instant::now());
            // SAFETY: the call copies both sizes; the rest is the caller's promise.
            let sent = unsafe { enqueue_nd_range_kernel(queue, raw, 1, null(), &all, &items, 0, null()) };
            self.finish("start a kernel", sent)?;
            self.kernels[duty as usize].pace.learn(taken as f64 * work as f64, start.elapsed());
            first += taken;
        }
        Ok(())
    }

    /// Waits for a command. It sleeps, since some drivers spin on a core in each call that blocks.
    fn finish(&self, action: &str, sent: Made) -> Result<()> {
        let command = Reference { raw: self.check(action, sent)?, release: event::release_event };
        let (start, flushed) = (Instant::now(), self.check(action, queue::flush(self.handle.raw)));
        // The command must not outlive its buffers. A lost device refuses this too, and is reported already.
        flushed.inspect_err(|_| _ = queue::finish(self.handle.raw))?;
        loop {
            let status = event::get_event_data(command.raw, event::CL_EVENT_COMMAND_EXECUTION_STATUS);
            match status.map_or_else(|code| code, |bytes| number(&bytes) as cl_int) {
                event::CL_COMPLETE => return Ok(()),
                1.. => std::thread::sleep((start.elapsed() / 16).clamp(NAPS[0], NAPS[1])),
                // Here this code stands for a kernel that was killed, and less memory would not help.
                code @ CL_OUT_OF_RESOURCES => return Err(error(self.found, "finish its work", code)),
                code => return self.check("finish its work", Err(code)),
            }
        }
    }
}
