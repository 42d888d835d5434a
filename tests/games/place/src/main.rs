fn main() {
    crescent::run(test_place::GAME);
}
