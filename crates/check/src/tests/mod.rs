mod cases;
mod models;
