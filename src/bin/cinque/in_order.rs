//! Work on several threads whose results come out in the order of the jobs, each as soon as it can.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;

/// Each thread may be this many jobs ahead of the slowest, which bounds the memory.
const JOBS_AHEAD: usize = 64;

/// Runs `work` on each job, with one thread for each of the `workers`. `deliver` is given the results
/// on this thread, and is also told, by `None`, whenever the next is not ready yet. Its error ends
/// the work.
pub fn in_order<Job: Send + 'static, Worker: Send, Done: Send + 'static>(
    jobs: impl Iterator<Item = Job> + Send + 'static,
    workers: Vec<Worker>,
    work: impl Fn(&mut Worker, Job) -> Done + Sync,
    mut deliver: impl FnMut(Option<Done>) -> Result<()>,
) -> Result<()> {
    let ahead = JOBS_AHEAD * workers.len();
    let (post, queue) = mpsc::sync_channel(ahead);
    let (promise, promises) = mpsc::sync_channel(ahead);
    let count = workers.len();
    // It may be waiting for input when the work ends, so nobody waits for it.
    let feed = post.clone();
    std::thread::spawn(move || {
        for job in jobs {
            let (answer, result) = mpsc::sync_channel(1);
            if promise.send(result).is_err() || feed.send(Some((job, answer))).is_err() {
                break;
            }
        }
    });
    let queue = Mutex::new(queue);
    std::thread::scope(|scope| {
        for mut worker in workers {
            let (queue, work) = (&queue, &work);
            let next = move || queue.lock().ok()?.recv().ok()?;
            scope.spawn(move || {
                while let Some((job, answer)) = next() {
                    if answer.send(work(&mut worker, job)).is_err() {
                        break;
                    }
                }
            });
        }
        let delivered = deliver_all(promises, &mut deliver);
        // Wakes the workers that wait for a job. The others find that nobody takes their result.
        (0..count).for_each(|_| drop(post.try_send(None)));
        delivered
    })
}

fn deliver_all<Done>(
    promises: Receiver<Receiver<Done>>,
    deliver: &mut impl FnMut(Option<Done>) -> Result<()>,
) -> Result<()> {
    while let Some(result) = wait(&promises, deliver)? {
        let done = wait(&result, deliver)?;
        deliver(Some(done.ok_or_else(|| anyhow::anyhow!("this is a bug: a job was lost"))?))?;
    }
    Ok(())
}

fn wait<T, Done>(
    channel: &Receiver<T>,
    deliver: &mut impl FnMut(Option<Done>) -> Result<()>,
) -> Result<Option<T>> {
    match channel.try_recv() {
        Ok(ready) => Ok(Some(ready)),
        Err(_) => deliver(None).map(|()| channel.recv().ok()),
    }
}
