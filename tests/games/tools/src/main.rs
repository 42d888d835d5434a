fn main() {
    crescent::run(test_tools::GAME);
}
