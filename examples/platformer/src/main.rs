fn main() {
    crescent::run(platformer::GAME);
}
