//! What all charts share: axes, the frame that holds them, and lines and dots at any number of points.

pub mod axis;
pub mod calendar;
pub mod frame;
pub mod trace;
