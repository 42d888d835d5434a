mod common;
mod contests;
mod kingdom;
mod manual;
mod puzzle;
mod race;
mod shooter;
mod stored;
