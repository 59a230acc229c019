//! Building blocks for figures: the palette, shapes, panels, charts, layouts of graphs, scenes, and their
//! export as SVG and PNG.

pub mod card;
pub mod chart;
pub mod export;
pub mod figure;
pub mod foreign;
pub mod label;
pub mod network;
pub mod palette;
pub mod panel;
pub mod scene;
pub mod shape;
pub mod text;
