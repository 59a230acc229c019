//! Searches that go through a text a block at a time, with vector instructions.

const BLOCK: usize = 16;

#[inline(always)]
fn is_clear(block: &[u8; BLOCK], is_wanted: &impl Fn(u8) -> bool) -> bool {
    let mut found = [0; BLOCK];
    for at in 0..BLOCK {
        found[at] = u8::from(is_wanted(block[at]));
    }
    found == [0; BLOCK]
}

/// Finds the first byte that `is_wanted` accepts. The test must have no branches: join its parts with `|`.
#[inline]
pub fn find(text: &str, is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
    let (bytes, blocks) = (text.as_bytes(), text.as_bytes().as_chunks().0);
    let clear = blocks.iter().take_while(|block| is_clear(block, &is_wanted)).count();
    // The bytes past the last whole block are tested as the end of a block that overlaps it.
    if clear == blocks.len() && bytes.last_chunk().is_some_and(|block| is_clear(block, &is_wanted)) {
        return None;
    }
    bytes[clear * BLOCK..].iter().position(|&byte| is_wanted(byte)).map(|at| clear * BLOCK + at)
}

/// Does the same as `str::contains`, which is several times slower on a whole page.
pub fn contains(text: &str, wanted: &str) -> bool {
    memchr::memmem::find(text.as_bytes(), wanted.as_bytes()).is_some()
}
