//! Plumbing for text that every stage shares. It knows nothing of mathematics or of sites.

pub mod address;
pub mod bilingual;
pub mod bytes;
pub mod css;
pub mod html;
pub mod reserved;
pub mod xml;
