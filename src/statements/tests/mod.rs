mod prose;
mod trees;
