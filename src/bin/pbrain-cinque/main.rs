//! The Gomocup brain. `protocol.md` is the reference.
//!
//! One thread reads input into the inbox. Another takes commands from it, searches and replies, and
//! during a search looks into the inbox for whatever should cut the search short.

mod command;
mod dialogue;
#[cfg(test)]
mod fuzzing;
mod inbox;
mod output;
mod parser;
mod pondering;
mod settings;
mod stones;
mod supply;
mod thinking;
mod voice;
mod yixin;

use std::fs::File;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use cinque::native::book::BookFlag;
use cinque::native::exit_code;
use cinque::native::network_file::NetworkFlag;
use cinque::{Engine, Level, Resources};
use clap::Parser;

use dialogue::Dialogue;
use inbox::Inbox;
use settings::{Info, Settings};

/// Cinque's Gomocup brain. It speaks the protocol on standard input and output; type HELP there.
#[derive(Parser)]
#[command(name = "pbrain-cinque", version)]
struct Arguments {
    /// Search threads, until INFO thread_num sets another number
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Resources::MAX_THREADS as i64))]
    threads: u16,

    /// Strength, from 1 (for a beginner) to 10 (full), until INFO level sets another
    #[arg(long, value_name = "N", default_value = "10")]
    level: Level,

    /// Add the commands, the replies and the search to this file
    #[arg(long, value_name = "FILE", env = "CINQUE_LOG")]
    log: Option<std::ffi::OsString>,

    /// Make the varied opening moves repeatable
    #[arg(long, value_name = "N", env = "CINQUE_SEED")]
    seed: Option<u64>,

    #[command(flatten)]
    network: NetworkFlag,

    #[command(flatten)]
    book: BookFlag,

    /// Yixin-Board passes this to every engine.
    #[arg(long, hide = true)]
    force_utf8: bool,
}

fn main() -> ExitCode {
    return_freed_memory();
    let arguments = Arguments::parse();
    let (network, book) =
        match arguments.network.load().and_then(|it| Ok((it, arguments.book.open()?))) {
            Ok(files) => files,
            Err(error) => return exit_code(Err(error)),
        };
    let log = arguments.log.filter(|path| !path.is_empty()).map(PathBuf::from);
    let notice = log.and_then(|path| {
        Some(format!("there will be no log in {path:?}: {}", start_log(&path).err()?))
    });
    // Piskvork reads standard error as protocol, and a stray line loses the game.
    std::panic::set_hook(Box::new(|panic| log::error!("{panic}")));

    let mut settings = Settings::default();
    settings.apply(Info::Threads(arguments.threads.into()));
    settings.apply(Info::Level(arguments.level));
    let seed = arguments.seed.unwrap_or_else(rand::random);
    let inbox = Arc::new(Inbox::default());
    let filled = Arc::clone(&inbox);
    let reply = move || {
        // The table's size is not known until the first move.
        let mut engine = Engine::with_resources(Resources { table_bytes: 0, threads: 1 });
        engine.set_seed(seed);
        engine.set_network(network);
        Dialogue::new(&filled, io::stdout(), engine, settings, notice).with_book(book).run();
    };
    // The main thread's stack is too small for the deepest searches on Windows, so it reads. It may
    // wait for input for ever, so the other thread ends the process.
    let replier = std::thread::Builder::new().stack_size(Resources::STACK_BYTES).spawn(move || {
        std::process::exit(i32::from(catch_unwind(AssertUnwindSafe(reply)).is_err()));
    });
    if let Ok(replier) = replier {
        inbox.fill_from(io::stdin().lock());
        let _ = replier.join();
    }
    ExitCode::FAILURE
}

/// Has the allocator return large blocks to the system when they are freed. Left alone, glibc's
/// starts to keep blocks of up to 32 MiB once it has seen one go, and they count against the limit.
fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (parameter, bytes) in [(libc::M_MMAP_THRESHOLD, 1 << 20), (libc::M_TRIM_THRESHOLD, 2 << 20)]
    {
        // SAFETY: it takes no pointer, and only sets a number under the allocator's own lock.
        unsafe { libc::mallopt(parameter, bytes) };
    }
}

fn start_log(path: &Path) -> anyhow::Result<()> {
    // Unless it is caught, this signal ends a process whose log outgrows the limit on file size.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    let file = File::options().create(true).append(true).open(path)?;
    let config = simplelog::ConfigBuilder::new().set_time_format_rfc3339().build();
    Ok(simplelog::WriteLogger::init(log::LevelFilter::Info, config, io::LineWriter::new(file))?)
}
