//! The writer's lock on an SMB share. There Linux turns `flock` into a lock on all of a file's bytes, which the
//! server enforces against readers too. A lock on one byte that no journal reaches stops only other locks.

use std::fs::{File, TryLockError};
use std::io;

use nix::fcntl::{FcntlArg, fcntl};
use nix::sys::statfs::fstatfs;

/// What `statfs` calls the file systems `cifs` and `smb3`.
const SMB_TYPES: [u32; 2] = [0xff53_4d42, 0xfe53_4d42];

pub(super) fn holds(file: &File) -> bool {
    fstatfs(file).is_ok_and(|about| SMB_TYPES.contains(&(about.filesystem_type().0 as u32)))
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
    let (l_type, l_start) = (kind as libc::c_short, libc::off_t::MAX - 1);
    let lock = libc::flock { l_type, l_whence: 0, l_start, l_len: 1, l_pid: 0 };
    Ok(fcntl(file, FcntlArg::F_OFD_SETLK(&lock)).map(drop)?)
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
