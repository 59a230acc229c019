//! The layouts that run as plain Tera give the pages that they would give with our hooks.
//!
//! A site's own copy of a layout gets the hooks as soon as it differs from the embedded one, by a comment
//! even.

use std::collections::BTreeMap;
use std::fs;

use regex::{Captures, Regex};

use crate::pipeline::{Options, Solvers, build};
use crate::source::theme;
use crate::subjects;
use crate::template::PLAIN_LAYOUTS;

type Files = BTreeMap<String, String>;

const FULL_SETTINGS: &str = "title = 'A & B'
description = '{{ nim(heaps=[1, 1]).winning }}'
author = 'La *redacción*'
base_url = 'https://example.org/'
menu = [{ title = 'A', link = 'a.md' }, { title = 'Fuera', link = 'https://example.com/?a&b' }]
styles = 'mío.css'
scripts = 'mío.js'
tags = true
search = true
feed = true
downloads = { epub = true, pdf = true, single_file = true, figures = false }";

const ARTICLE: &str = "---
date: 2026-01-02
tags: [x, a & b]
level: lenient
subtitle: Dos < tres
description: Con *énfasis* y $x < y$
---
# Uno < dos

## A

## B

## C

Son {{ hanoi(discs=3).moves }} o 99.

{% <solution> %}Es así.{% </solution> %}

{% <figure> %}{{ hanoi_play(discs=2) }}Pie{% </figure> %}";

/// Plain Tera takes any fact for true, so these fields hold a «no» and a zero.
const FALSE_FACTS: &str = "---
title: '{{ nim(heaps=[1, 1]).winning }}'
description: '{{ \"1 - 1\" | calc }}'
author: '{{ nim(heaps=[1, 1]).winning }}'
subtitle: '{{ \"1 - 1\" | calc }}'
date: 2026-01-03
---";

/// Gives a site with next to nothing and one with every feature, which between them reach every branch.
fn sites() -> [Files; 2] {
    let files = |list: &[(&str, &str)]| -> Files {
        list.iter().map(|(name, text)| (format!("content/{name}"), text.to_string())).collect()
    };
    let mut full = files(&[
        ("site.toml", FULL_SETTINGS),
        ("index.md", "# Portada\n\nHola"),
        ("mío.css", ""),
        ("mío.js", ""),
        ("a.md", ARTICLE),
        ("b.md", FALSE_FACTS),
        ("c.md", "---\ndate: pronto\ndescription: '{{ \"\" }}'\n---\nHola"),
    ]);
    // These are enough to take a list to its second page.
    full.extend((0..31).map(|number| (format!("content/otros/p{number}.md"), "# Otro".into())));
    [files(&[("a.md", "Hola")]), full]
}

/// Builds a site with these layouts of its own, and gives its HTML files and the messages of its faults.
fn built(site: &Files, layouts: &Files, solvers: &Solvers) -> (Files, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in site.iter().chain(layouts) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let report = build(folder.path(), &Options::default(), solvers);
    let faults: Vec<String> =
        report.faults.iter().filter(|fault| !fault.is_warning()).map(|fault| fault.message.clone()).collect();
    let output = report.site.unwrap_or_else(|| panic!("{faults:?}")).output;
    let pages = output.files().filter(|(address, _)| address.ends_with(".html"));
    let pages = pages.map(|(address, body)| (address.into(), String::from_utf8_lossy(body.bytes()).into()));
    (pages.collect(), faults)
}

fn copies(names: &[&str], mut edit: impl FnMut(&str, &str) -> String) -> Files {
    let embedded: BTreeMap<_, _> = theme::templates().collect();
    names.iter().map(|name| (format!("templates/{name}"), edit(name, embedded[name]))).collect()
}

#[test]
fn each_plain_layout_gives_what_it_would_with_hooks() {
    let solvers = Solvers::new(subjects::ALL);
    for site in sites() {
        let (plain, faults) = built(&site, &Files::new(), &solvers);
        assert_eq!(faults, [""; 0]);
        for names in PLAIN_LAYOUTS.chunks(1).chain([PLAIN_LAYOUTS.as_slice()]) {
            let layouts = copies(names, |_, text| format!("{text}{{# A copy #}}"));
            let (hooked, faults) = built(&site, &layouts, &solvers);
            assert_eq!(faults, [""; 0], "{names:?}");
            assert!(hooked.keys().eq(plain.keys()), "{names:?}");
            for (address, page) in &plain {
                let difference = page.lines().zip(hooked[address].lines()).find(|(a, b)| a != b);
                assert!(*page == hooked[address], "{address}, with hooks in {names:?}: {difference:#?}");
            }
        }
    }
}

/// The comparison above says nothing of a layout or a branch that its sites never run.
#[test]
fn the_sites_reach_every_branch_of_every_plain_layout() {
    let branch = Regex::new(r"\{%-? (?:if|elif|else|for|block main)\b[^%]*%\}").unwrap();
    let mut unreached = BTreeMap::new();
    let layouts = copies(&PLAIN_LAYOUTS, |name, text| {
        assert!(branch.is_match(text), "{name} has no place for a probe");
        let with_probe = |tag: &Captures| {
            let probe = format!(" sond{}s ", "a".repeat(unreached.len() + 1));
            unreached.insert(probe.clone(), format!("{name}: {}", &tag[0]));
            format!("{}{probe}", &tag[0])
        };
        // The empty block of `base.html` is always replaced.
        let text = text.replace("block main %}{% endblock", " block main %}{% endblock");
        branch.replace_all(&text, with_probe).into_owned()
    });
    let solvers = Solvers::new(subjects::ALL);
    for site in sites() {
        let (pages, _) = built(&site, &layouts, &solvers);
        unreached.retain(|probe, _| !pages.values().any(|page| page.contains(probe.trim())));
    }
    assert!(unreached.is_empty(), "{:#?}", unreached.values());
}
