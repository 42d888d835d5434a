fn main() {
    crescent::run(test_runs::GAME);
}
