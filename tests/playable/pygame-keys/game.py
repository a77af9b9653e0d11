import pygame

FLOOR = 400
GRAVITY = 0.55
JUMP_SPEED = 11.5


class Hero:
    def __init__(self):
        self.y = FLOOR
        self.speed = 0
        self.on_ground = True

    def jump(self):
        if self.on_ground:
            self.speed = -JUMP_SPEED
            self.on_ground = False

    def update(self):
        self.speed += GRAVITY
        self.y += self.speed
        if self.y >= FLOOR:
            self.y = FLOOR
            self.speed = 0
            self.on_ground = True


pygame.init()
pygame.display.set_mode((100, 100))
clock = pygame.time.Clock()
hero = Hero()
while True:
    for event in pygame.event.get():
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            hero.jump()
    hero.update()
    pygame.display.flip()
    clock.tick(60)
