throw_speed = 12;
