//! The writer's lock on an SMB share. There Linux turns `flock` into a lock on all of a file's bytes, which the
//! server enforces against readers too. A lock on one byte that no journal reaches stops only other locks.
#![allow(unsafe_code, reason = "the standard library has neither of these system calls")]

use std::fs::{File, TryLockError};
use std::io;
use std::os::fd::AsRawFd;

/// What `statfs` calls the file systems `cifs` and `smb3`.
const SMB_TYPES: [u32; 2] = [0xff53_4d42, 0xfe53_4d42];

pub(super) fn holds(file: &File) -> bool {
    // SAFETY: `statfs` is plain integers, and the call gets an open descriptor and room for one.
    let (status, about) = unsafe {
        let mut about: libc::statfs = std::mem::zeroed();
        (libc::fstatfs(file.as_raw_fd(), &raw mut about), about)
    };
    status == 0 && SMB_TYPES.contains(&(about.f_type as u32))
}

pub(super) fn try_lock(file: &File) -> Result<(), TryLockError> {
    set_lock(file, libc::F_WRLCK).map_err(|error| match error.raw_os_error() {
        Some(libc::EAGAIN | libc::EACCES) => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}

pub(super) fn unlock(file: &File) -> io::Result<()> {
    set_lock(file, libc::F_UNLCK)
}

/// Like `flock`, this kind of lock belongs to the open file and not to the process.
fn set_lock(file: &File, kind: libc::c_int) -> io::Result<()> {
    // SAFETY: `flock` is plain integers, and the call gets an open descriptor and reads only that value.
    let status = unsafe {
        let mut lock: libc::flock = std::mem::zeroed();
        (lock.l_type, lock.l_start, lock.l_len) = (kind as libc::c_short, libc::off_t::MAX - 1, 1);
        libc::fcntl(file.as_raw_fd(), libc::F_OFD_SETLK, &raw const lock)
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lock_keeps_a_second_writer_out_until_it_is_given_up() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (first, second) = (file.reopen().unwrap(), file.reopen().unwrap());
        try_lock(&first).unwrap();
        assert!(matches!(try_lock(&second), Err(TryLockError::WouldBlock)));
        unlock(&first).unwrap();
        try_lock(&second).unwrap();
    }
}
