//! Copies of a game as forked processes. Each obeys one socket, and ends when that closes, so none
//! outlasts the search, however the search ends.

use super::super::script::Command;
use super::sight::{Player, Sight};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

/// Seconds after the deadline at which a copy that is stuck in a step is ended.
const GRACE: u64 = 3;

#[derive(Serialize, Deserialize)]
enum Order {
    Play(Vec<Command>),
    /// The new process calls at this core's door.
    Fork(usize),
}

pub(super) struct Fork(Mutex<UnixStream>);

pub(super) struct Nursery {
    /// The game where the search begins.
    pub first: Fork,
    /// One for each core.
    doors: Vec<UnixListener>,
    /// It holds the doors' names, and only this user can enter it.
    _folder: tempfile::TempDir,
}

impl Nursery {
    /// Call it while the process has one thread.
    pub fn open(player: Player, cores: usize, deadline: Instant) -> io::Result<Self> {
        use std::os::unix::fs::PermissionsExt;
        let private = std::fs::Permissions::from_mode(0o700);
        let folder = tempfile::Builder::new().permissions(private).tempdir()?;
        let (ours, theirs) = UnixStream::pair()?;
        if fork()? {
            drop(ours);
            serve(player, theirs, folder.path(), deadline);
        }
        let doors = (0..cores).map(|core| UnixListener::bind(door(folder.path(), core)));
        Ok(Self {
            first: Fork(ours.into()),
            doors: doors.collect::<io::Result<_>>()?,
            _folder: folder,
        })
    }

    pub fn copy(&self, original: &Fork, core: usize) -> io::Result<Fork> {
        original.ask::<Result<(), String>>(&Order::Fork(core))?.map_err(io::Error::other)?;
        Ok(Fork(self.doors[core].accept()?.0.into()))
    }
}

impl Fork {
    pub fn play(&self, commands: &[Command]) -> io::Result<Sight> {
        self.ask(&Order::Play(commands.into()))
    }

    fn ask<T: DeserializeOwned>(&self, order: &Order) -> io::Result<T> {
        let mut stream = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        send(&mut stream, order).and_then(|()| receive(&mut stream)).map_err(|error| {
            io::Error::other(format!("a copy of the game crashed, or a step never ended ({error})"))
        })
    }
}

fn door(folder: &Path, core: usize) -> PathBuf {
    folder.join(core.to_string())
}

/// True in the new process.
fn fork() -> io::Result<bool> {
    // SAFETY: the process has one thread, so no lock is held by a thread that the copy lacks.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        id => Ok(id == 0),
    }
}

fn serve(mut player: Player, mut stream: UnixStream, folder: &Path, deadline: Instant) -> ! {
    // SAFETY: these calls take no pointers.
    unsafe {
        // Nobody waits for a copy, and none is left as a zombie.
        libc::signal(libc::SIGCHLD, libc::SIG_IGN);
        // A copy that outlives its original falls to this process, and not to a container's first.
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        // What a game prints would be printed again by every copy, and whoever reads it would wait for them all.
        libc::close(libc::STDOUT_FILENO);
        libc::close(libc::STDERR_FILENO);
    }
    // These take the two numbers that have come free, which a socket must not get.
    let _sinks = [(); 2].map(|()| std::fs::OpenOptions::new().write(true).open("/dev/null"));
    let mut is_first = true;
    set_alarm(deadline);
    while let Ok(order) = receive(&mut stream) {
        let answered = match order {
            Order::Play(commands) => send(&mut stream, &player.play(&commands)),
            // The call is made before the fork, so that a yes always has a caller behind it.
            Order::Fork(core) => match UnixStream::connect(door(folder, core)) {
                Err(error) => send(&mut stream, &Err::<(), _>(error.to_string())),
                Ok(call) if fork().unwrap_or(false) => {
                    stream = call;
                    is_first = false;
                    set_alarm(deadline);
                    Ok(())
                }
                // If the fork failed, the search finds the call closed.
                Ok(_) => send(&mut stream, &Ok::<(), String>(())),
            },
        };
        if answered.is_err() {
            break;
        }
    }
    // SAFETY: `wait` allows a null pointer. `_exit` runs no destructor, since what they would clean up is the search's.
    unsafe {
        if is_first {
            // With SIGCHLD ignored, this returns when the last copy has ended.
            libc::wait(std::ptr::null_mut());
        }
        libc::_exit(0)
    }
}

fn set_alarm(deadline: Instant) {
    let seconds = deadline.saturating_duration_since(Instant::now()).as_secs() + GRACE;
    // SAFETY: it takes no pointer, and the signal's default action ends the process.
    unsafe { libc::alarm(seconds.try_into().unwrap_or(u32::MAX)) };
}

/// A message is its length in four bytes, and then postcard.
fn send(stream: &mut UnixStream, message: &impl Serialize) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; 4]).map_err(io::Error::other)?;
    let length = bytes.len() as u32 - 4;
    bytes[..4].copy_from_slice(&length.to_le_bytes());
    stream.write_all(&bytes)
}

fn receive<T: DeserializeOwned>(stream: &mut UnixStream) -> io::Result<T> {
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    stream.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(io::Error::other)
}
