//! Trebejo builds illustrated mathematical articles in Spanish, checks their mathematics, and says how far.
//!
//! Its interface is the command line. `docs/architecture.md` describes the inside.

mod check;
mod cli;
mod compute;
mod diagnostic;
mod document;
mod facts;
mod figures;
mod formula;
mod marks;
mod maths;
mod output;
mod passages;
mod pipeline;
mod regions;
mod render;
mod solvers;
mod source;
mod spanish;
mod statements;
mod subjects;
mod template;
mod text;

pub use cli::run;
