fn main() {
    crescent::run(crescent_gallery::GAME);
}
