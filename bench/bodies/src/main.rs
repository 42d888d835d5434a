fn main() {
    crescent::run(bodies::GAME);
}
