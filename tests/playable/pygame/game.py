import pygame
import tuning


class Hero(pygame.sprite.Sprite):
    def __init__(self):
        super().__init__()
        self.position = pygame.Vector2(50, tuning.FLOOR)
        self.velocity = pygame.Vector2(0, 0)
        self.on_ground = True

    def jump(self):
        if self.on_ground:
            self.velocity.y = -tuning.JUMP_SPEED
            self.on_ground = False

    def update(self):
        self.velocity.y += tuning.GRAVITY
        self.position += self.velocity
        if self.position.y >= tuning.FLOOR:
            self.position.y = tuning.FLOOR
            self.velocity.y = 0
            self.on_ground = True


pygame.init()
pygame.display.set_mode((100, 100))
clock = pygame.time.Clock()
hero = Hero()
sprites = pygame.sprite.Group(hero)
pygame.time.set_timer(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_SPACE), 50, 1)
top = tuning.FLOOR
while top == tuning.FLOOR or not hero.on_ground:
    for event in pygame.event.get():
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            hero.jump()
    sprites.update()
    top = min(top, hero.position.y)
    clock.tick(60)
print("height", tuning.FLOOR - top)
