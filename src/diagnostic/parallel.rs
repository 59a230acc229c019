//! Work on all cores, with its faults.

use rayon::prelude::*;

use super::Faults;

/// Runs a job on every item. The results and the faults keep the items' order.
pub fn each<T: Send, R: Send>(
    items: Vec<T>,
    faults: &mut Faults,
    job: impl Fn(T, &mut Faults) -> R + Sync,
) -> Vec<R> {
    in_batches(items, usize::MAX, faults, job)
}

/// As `each`, for jobs that may be long: no core is left idle while another has several waiting.
pub fn one_by_one<T: Send, R: Send>(
    items: Vec<T>,
    faults: &mut Faults,
    job: impl Fn(T, &mut Faults) -> R + Sync,
) -> Vec<R> {
    in_batches(items, 1, faults, job)
}

fn in_batches<T: Send, R: Send>(
    items: Vec<T>,
    most: usize,
    faults: &mut Faults,
    job: impl Fn(T, &mut Faults) -> R + Sync,
) -> Vec<R> {
    let run = |item| {
        let mut faults = Faults::new();
        (job(item, &mut faults), faults)
    };
    let (results, found): (Vec<R>, Vec<Faults>) = items.into_par_iter().with_max_len(most).map(run).unzip();
    faults.extend(found.into_iter().flatten());
    results
}
