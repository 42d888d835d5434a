import Phaser from 'phaser';
import * as S from '../scenes.js';

S.supports('bodies', 'crowd');
const across = Math.ceil(Math.sqrt(S.n)), side = 2 * across + 2;
const isSolid = (x, y) => x % (side - 1) === 0 || y % (side - 1) === 0 || (y % 4 === 0 && (x + y) % 8 < 5);
let seed = 1;
const random = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

// Bodies with no sprites are the least that Arcade physics can be given.
class Bouncing extends Phaser.Scene {
  create() {
    this.add.graphics().fillStyle(0x808080).fillRect(0, 0, 16, 16).generateTexture('tile', 16, 16).destroy();
    const data = Array.from({ length: side }, (_, y) => Array.from({ length: side }, (_, x) => (isSolid(x, y) ? 0 : -1)));
    const map = this.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
    const layer = map.createLayer(0, map.addTilesetImage('tile')).setCollision(0);
    this.boxes = Array.from({ length: S.n }, (_, i) => this.physics.add
      .body(21 + 32 * (i % across), 21 + 32 * Math.floor(i / across), 6, 6)
      .setBounce(1, 1)
      .setVelocity(200 * random() - 100, 200 * random() - 100));
    if (S.scene === 'crowd') {
      // Only a group is searched through the tree, and a group holds game objects.
      const group = this.physics.add.group({ bounceX: 1, bounceY: 1 });
      this.boxes = this.boxes.map((bare) => {
        const zone = new Phaser.GameObjects.Zone(this, bare.x + 3, bare.y + 3, 6, 6);
        group.add(zone);
        this.physics.world.remove(bare);
        return zone.body.setVelocity(bare.velocity.x, bare.velocity.y);
      });
      this.physics.add.collider(group, group);
      this.physics.add.collider(group, layer);
    } else {
      this.physics.add.collider(this.boxes, layer);
    }
    this.shapes = this.add.graphics();
  }

  update(time) {
    this.physics.world.update(time, 1000 * S.DT);
    this.shapes.clear().fillStyle(0xf58231);
    for (const { x, y } of this.boxes) if (x < S.W && y < S.H) this.shapes.fillRect(x, y, 6, 6);
  }
}

const canvas = S.addCanvas();
new Phaser.Game({
  type: Phaser.WEBGL, canvas, context: canvas.getContext('webgl2', { antialias: false, stencil: true }),
  width: S.W, height: S.H, backgroundColor: S.BACKGROUND, banner: false, audio: { noAudio: true }, scene: Bouncing,
  physics: { default: 'arcade', arcade: { gravity: { x: 0, y: 300 }, fixedStep: false, customUpdate: true, useTree: S.scene === 'crowd' } },
});
