with (other) {
    vsp = -other.throw_speed;
}
