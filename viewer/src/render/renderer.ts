// Draws a scene in three passes: the sun's shadows, the scene, and the darkening of its crevices.

import {
  type Box3,
  DepthTexture,
  type Material,
  Mesh,
  NoBlending,
  OrthographicCamera,
  type PerspectiveCamera,
  type Scene,
  ShaderMaterial,
  Sphere,
  SRGBColorSpace,
  Vector2,
  Vector3,
  WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import { Surroundings } from "./shaders";

const SHADOW_TEXELS = 2048;

const CREVICES = /* glsl */ `
  #include <packing>
  uniform sampler2D picture, depths;
  uniform vec2 range, focal;
  uniform float reach, taps;
  varying vec2 at;
  float distanceAt(vec2 uv) {
    return -perspectiveDepthToViewZ(textureLod(depths, uv, 0.0).r, range.x, range.y);
  }
  void main() {
    // A point is in a crevice if those on two sides of it are, on average, nearer. A slope cancels.
    float own = distanceAt(at), hidden = 0.0, radius = min(reach, 0.05 * own / focal.y);
    // Each pixel turns the spiral of taps its own way, or a body would leave a ring of ghosts.
    float turn = 6.283 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
    for (float k = 0.5; k < taps && own < 0.999 * range.y; k++) {
      float away = radius * k / taps, angle = turn + 2.4 * k;
      vec2 offset = away * vec2(cos(angle), sin(angle)) * focal / own;
      vec2 nearer = own - vec2(distanceAt(at + offset), distanceAt(at - offset));
      float isNear = 1.0 - smoothstep(radius, 3.0 * radius, max(nearer.x, nearer.y));
      hidden += clamp(0.5 * (nearer.x + nearer.y) / away - 0.1, 0.0, 1.0) * isNear;
    }
    gl_FragColor = vec4(texture2D(picture, at).rgb * (1.0 - 0.85 * hidden / taps), 1);
    #include <colorspace_fragment>
  }`;

function target(size: number): WebGLRenderTarget {
  const depthTexture = new DepthTexture(size, size);
  return new WebGLRenderTarget(size, size, { depthTexture, colorSpace: SRGBColorSpace });
}

export interface Shot {
  camera: PerspectiveCamera;
  bounds: Box3;
  /** The radius of a typical body. */
  grain: number;
  /** In pixels of the canvas. */
  size: Vector2;
  /** The pixels of the canvas in a CSS pixel. */
  ratio: number;
  /** Samples along each side of a pixel. */
  samples: 1 | 2;
}

export class Studio {
  readonly surroundings = new Surroundings();
  readonly #renderer: WebGLRenderer;
  readonly #picture = target(1);
  readonly #shadows = target(SHADOW_TEXELS);
  readonly #finish = {
    picture: { value: this.#picture.texture },
    depths: { value: this.#picture.depthTexture },
    range: { value: new Vector2() },
    focal: { value: new Vector2() },
    reach: { value: 0 },
    taps: { value: 0 },
  };
  readonly #screen = new FullScreenQuad(
    new ShaderMaterial({
      uniforms: this.#finish,
      vertexShader: "varying vec2 at; void main() { at = uv; gl_Position = vec4(position, 1); }",
      fragmentShader: CREVICES,
      blending: NoBlending,
    }),
  );

  constructor(context: WebGL2RenderingContext) {
    this.#renderer = new WebGLRenderer({ canvas: context.canvas, context });
    this.#renderer.setClearColor("white");
    this.#renderer.sortObjects = false;
  }

  draw(scene: Scene, { camera, bounds, grain, size, ratio, samples }: Shot): void {
    const renderer = this.#renderer;
    this.#castShadows(scene, camera, bounds.getBoundingSphere(new Sphere()));
    if (!renderer.getSize(new Vector2()).equals(size)) renderer.setSize(size.x, size.y, false);
    const scale = Math.min(
      samples,
      renderer.capabilities.maxTextureSize / Math.max(size.x, size.y),
    );
    this.#picture.setSize(Math.floor(size.x * scale), Math.floor(size.y * scale));
    const focal = 0.5 / Math.tan((camera.fov * Math.PI) / 360);
    this.surroundings.pixel.value = ratio / (focal * size.y);
    renderer.setRenderTarget(this.#picture);
    renderer.render(scene, camera);

    this.#finish.range.value.set(camera.near, camera.far);
    this.#finish.focal.value.set(focal / camera.aspect, focal);
    this.#finish.reach.value = 3 * grain || 1e-9;
    this.#finish.taps.value = 8 * samples ** 2;
    renderer.setRenderTarget(null);
    this.#screen.render(renderer);
  }

  #castShadows(scene: Scene, camera: PerspectiveCamera, { center, radius }: Sphere): void {
    const { sun, shadows, toShadows, texel } = this.surroundings;
    const half = 1.2 * radius;
    const lamp = new OrthographicCamera(-half, half, half, -half, -half, half);
    lamp.up.setFromMatrixColumn(camera.matrixWorld, 0);
    lamp.lookAt(new Vector3().copy(sun.value).transformDirection(camera.matrixWorld).negate());
    lamp.position.copy(center);
    scene.traverse((part) => {
      const casts = part instanceof Mesh && (part.material as Material).depthWrite;
      part.layers[casts ? "enable" : "disable"](1);
    });
    lamp.layers.set(1);
    // The map cannot be read while it is drawn.
    shadows.value = null;
    texel.value.set(0, 0);
    this.#renderer.setRenderTarget(this.#shadows);
    this.#renderer.render(scene, lamp);
    shadows.value = this.#shadows.depthTexture;
    texel.value.set((2 * half) / SHADOW_TEXELS, 1 / SHADOW_TEXELS);
    toShadows.value
      .copy(lamp.projectionMatrix)
      .multiply(lamp.matrixWorldInverse)
      .multiply(camera.matrixWorld);
  }
}
