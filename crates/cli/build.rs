fn main() {
    // `include_dir!` does not tell cargo about files that are added or removed.
    println!("cargo::rerun-if-changed=../../models/corrigo");
}
