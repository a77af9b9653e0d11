vsp = 0;
grv = 0.5;
