vsp += grv;
if (keyboard_check_pressed(vk_space) && place_meeting(x, y + 1, obj_solid)) vsp = -6;
y += vsp;
