//! Finds a place for records that their journal cannot take.

use std::env;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::fault::io_error;
use super::file::sync_folder_of;
use super::record::Record;
use crate::Result;

/// Writes `records` into a new file, and returns its path. It tries the nearest folder of `journal` that still
/// exists, then the user's home, and then the folder for temporary files.
pub(crate) fn rescue(journal: &Path, records: impl Iterator<Item = Record> + Clone) -> Result<PathBuf> {
    let save_in = |folder: &Path| {
        let (path, file) =
            create_in(folder, journal).map_err(|error| io_error("write in", folder, &error))?;
        if let Err(error) = write(file, records.clone()) {
            let _ = fs::remove_file(&path);
            return Err(io_error("write", &path, &error));
        }
        sync_folder_of(&path);
        Ok(path)
    };
    let nearest = journal.ancestors().skip(1).find(|folder| folder.is_dir()).map(Path::to_owned);
    let saved = nearest.into_iter().chain(env::home_dir()).find_map(|folder| save_in(&folder).ok());
    saved.map_or_else(|| save_in(&env::temp_dir()), Ok)
}

/// Creates `NAME.rescued`, or else `NAME.rescued.2` and so on. A file that exists may be another count's.
fn create_in(folder: &Path, journal: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = 1;
    loop {
        let mut name = journal.file_name().unwrap_or_default().to_owned();
        name.push(if number == 1 { ".rescued".into() } else { format!(".rescued.{number}") });
        let path = folder.join(name);
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return Ok((path, created?)),
        }
    }
}

fn write(file: File, mut records: impl Iterator<Item = Record>) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    records.try_for_each(|record| file.write_all(record.line().as_bytes()))?;
    file.into_inner()?.sync_all()
}
