//! Finds the fences that hold a scene.

use std::ops::Range;

use super::Finder;

pub struct SceneFence {
    pub range: Range<usize>,
    /// What follows the word `scene`, which may be nothing.
    pub name: Range<usize>,
    pub body: Range<usize>,
}

/// If the text after an opening fence asks for a scene, gives what follows that word.
pub fn scene_name(info: &str) -> Option<&str> {
    let info = info.trim().trim_start_matches(['{', '.']).trim_end_matches('}');
    let (word, name) = info.split_at(info.find([' ', '\t', '}']).unwrap_or(info.len()));
    ["scene", "escena"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known))
        .then(|| name.trim_matches([' ', '\t', '}']))
}

pub fn scenes_in(text: &str) -> Vec<SceneFence> {
    let (finder, mut scenes, mut done) = (Finder::new(text), Vec::new(), 0);
    for at in memchr::memchr2_iter(b'`', b'~', text.as_bytes()) {
        if at < done {
            continue;
        }
        let run = finder.run(at).len();
        let fenced = finder.fenced(at);
        done = fenced.as_ref().map_or(at + run, |fenced| fenced.end);
        if let Some(fenced) = fenced
            && let Some(name) = scene_name(fenced.info)
        {
            let start = at + run + fenced.info.rfind(name).unwrap_or(0);
            scenes.push(SceneFence {
                range: at..fenced.end,
                name: start..start + name.len(),
                body: fenced.body,
            });
        }
    }
    scenes
}
