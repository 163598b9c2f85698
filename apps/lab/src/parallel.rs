//! Working on every core, with results in one order.

use std::collections::BTreeMap;
use std::sync::mpsc;

use rayon::iter::{ParallelBridge, ParallelIterator};

/// Hands over one result of a job. It returns `None` once no more are wanted.
pub type Give<'a, T> = &'a mut dyn FnMut(T) -> Option<()>;

/// Does jobs on every core. Each result is taken as soon as all before it have been, until one is refused.
pub fn in_order<Job: Send, T: Send, E>(
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job, Give<'_, T>) -> Option<()> + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let (sender, receiver) = mpsc::channel();
    std::thread::scope(|scope| {
        // Sending fails once the receiver has stopped, which stops the rest. `None` ends a job.
        scope.spawn(|| {
            jobs.enumerate().par_bridge().try_for_each_with(sender, |sender, (place, job)| {
                work(job, &mut |result| sender.send((place, Some(result))).ok())?;
                sender.send((place, None)).ok()
            })
        });
        let (mut waiting, mut next) = (BTreeMap::<usize, Vec<_>>::new(), 0);
        for (place, message) in receiver {
            waiting.entry(place).or_default().push(message);
            while let Some(messages) = waiting.remove(&next) {
                next += usize::from(matches!(messages.last(), Some(None)));
                messages.into_iter().flatten().try_for_each(&mut take)?;
            }
        }
        Ok(())
    })
}
