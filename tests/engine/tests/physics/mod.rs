//! Physics, the character, the vehicle, paths and game feel, through the public API.

mod bad_input;
mod binding;
mod character;
mod contacts;
mod fast_bodies;
mod feel;
mod growth;
mod joints;
mod known_answers;
mod lab;
mod models;
mod paths;
mod seams;
mod shapes;
mod steering;
mod stretched;
mod vehicle;
