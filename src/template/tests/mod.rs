mod layouts;
mod tera_itself;
