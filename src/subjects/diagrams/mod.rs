//! Figures of an author's own data.

mod across;
mod bars;
mod curve;
mod edges;
mod graph;
mod grid;
mod histogram;
mod input;
mod levels;
mod picture;
mod plot;
mod series;

use super::{Function, Subject};

pub const SUBJECT: Subject = Subject {
    name: "diagrams",
    topics: &[],
    functions: &[
        Function {
            name: "plot",
            parameters: &[
                "x", "y", "f", "from", "to", "name", "series", "x_label", "y_label", "log", "log_x", "y_min",
                "y_max", "points", "marks", "lines", "alt",
            ],
            run: plot::figure,
        },
        Function {
            name: "bars",
            parameters: &["values", "labels", "highlight", "x_label", "y_label", "log", "alt"],
            run: bars::figure,
        },
        Function {
            name: "histogram",
            parameters: &["values", "width", "x_label", "y_label", "alt"],
            run: histogram::figure,
        },
        Function {
            name: "graph",
            parameters: &["edges", "nodes", "labels", "layout", "directed", "highlight", "alt"],
            run: graph::figure,
        },
        Function {
            name: "grid",
            parameters: &["rows", "columns", "cells", "heat", "path", "marks", "tiles", "alt"],
            run: grid::figure,
        },
        Function { name: "picture", parameters: &["svg", "alt", "facts"], run: picture::figure },
    ],
};
