//! Makes the PDFs: the same bytes for the same page, and no printing if the last build has them.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use lopdf::{Document, Object};
use rayon::prelude::*;

use super::offline::paper::PageNumbers;
use crate::compute::{Reuse, browser};
use crate::diagnostic::{Code, Faults, Refusal};
use crate::output::record::{self, Record};
use crate::output::{Body, Output};
use crate::text::address;

#[derive(Default)]
pub struct Printer {
    /// The output folder of the last build, with its record.
    earlier: Option<(PathBuf, Record)>,
    reuse: Reuse,
    faults: Mutex<Faults>,
}

fn unreadable(error: impl std::fmt::Display) -> Refusal {
    Refusal::new(Code::System, format!("the browser's PDF cannot be read: {error}"))
}

fn print(html: &str) -> Result<Document, Refusal> {
    Document::load_mem(&browser::print(html)?).map_err(unreadable)
}

/// The page of each place that a link leads to.
fn page_numbers(pdf: &Document) -> Option<PageNumbers> {
    let pages = pdf.get_pages();
    let mut numbers = PageNumbers::new();
    for (name, destination) in pdf.get_dict_in_dict(pdf.catalog().ok()?, b"Dests").ok()? {
        let page = destination.as_array().ok()?.first()?.as_reference().ok()?;
        let (number, _) = pages.iter().find(|known| *known.1 == page)?;
        numbers.insert(address::decoded(&String::from_utf8_lossy(name)).into_owned(), *number);
    }
    Some(numbers)
}

/// The browser that printed a PDF, with its version.
fn producer(pdf: &Document) -> Option<&Object> {
    pdf.get_dict_in_dict(&pdf.trailer, b"Info").ok()?.get(b"Producer").ok()
}

/// Takes out the dates, and gives the file the key of its HTML as its identifier.
fn saved(mut pdf: Document, key: &str) -> Result<Vec<u8>, Refusal> {
    let information = pdf.trailer.get(b"Info").and_then(Object::as_reference);
    if let Ok(information) = information.and_then(|id| pdf.get_dictionary_mut(id)) {
        information.remove(b"CreationDate");
        information.remove(b"ModDate");
        information.set("Creator", Object::string_literal("Trebejo"));
    }
    pdf.trailer.set("ID", vec![Object::string_literal(key); 2]);
    let mut bytes = Vec::new();
    pdf.save_modern(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

impl Printer {
    pub fn after(folder: PathBuf, reuse: Reuse) -> Printer {
        let earlier = Record::read(&folder).ok().flatten().map(|record| (folder, record));
        Printer { earlier, reuse, faults: Mutex::default() }
    }

    /// The last build's file, if it is as it was written and was printed from the same HTML.
    fn kept(&self, address: &str, key: &str) -> Option<Vec<u8>> {
        let (folder, record) = self.earlier.as_ref()?;
        let bytes = std::fs::read(folder.join(address)).ok()?;
        let is_intact = record.files.get(address) == Some(&record::hash(&bytes));
        (is_intact && memchr::memmem::rfind(&bytes, key.as_bytes()).is_some()).then_some(bytes)
    }

    fn make(&self, address: &str, html: impl Fn(&PageNumbers) -> String) -> Result<Vec<u8>, Refusal> {
        let draft = html(&PageNumbers::new());
        let key = record::hash(draft.as_bytes());
        let mut kept = self.kept(address, &key);
        if let Some(kept) = kept.take_if(|_| self.reuse == Reuse::Cached) {
            return Ok(kept);
        }
        let mut pdf = print(&draft)?;
        // Another browser draws the same page with other bytes, so only the key and the record can vouch for its file.
        let is_of_another =
            |kept: &Vec<u8>| Document::load_mem(kept).is_ok_and(|kept| producer(&kept) != producer(&pdf));
        if let Some(kept) = kept.filter(|kept| self.reuse == Reuse::Compared && is_of_another(kept)) {
            return Ok(kept);
        }
        let numbered = html(&page_numbers(&pdf).unwrap_or_default());
        if numbered != draft {
            pdf = print(&numbered)?;
        }
        saved(pdf, &key)
    }

    /// A PDF that is printed when it is first asked for. If that fails, its bytes are the message, which a preview shows.
    pub fn body(
        self: &Arc<Self>,
        address: String,
        html: impl Fn(&PageNumbers) -> String + Send + 'static,
    ) -> Body {
        let printer = self.clone();
        Body::later(move || {
            printer.make(&address, html).unwrap_or_else(|refusal| {
                let message = format!("{}; {}", refusal.message, refusal.hint.as_deref().unwrap_or_default());
                printer.faults.lock().unwrap().push(refusal.at(None));
                message.into_bytes()
            })
        })
    }

    /// Prints all that a site has, and gives the first fault, since the others would repeat it.
    pub fn print_all(&self, output: &Output) -> Faults {
        let mut files = Vec::from_iter(output.files().filter(|file| file.0.ends_with(".pdf")));
        // The book takes longest, so it starts first.
        files.sort_by_key(|file| file.0 != address::BOOK_PDF);
        files.into_iter().par_bridge().for_each(|(_, body)| {
            if self.faults.lock().unwrap().is_empty() {
                body.bytes();
            }
        });
        self.faults.lock().unwrap().drain(..).take(1).collect()
    }
}
