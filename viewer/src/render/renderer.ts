// Renders a scene in three passes: a shadow map, the scene itself, and screen-space ambient occlusion.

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
import { SharedUniforms } from "./shaders";

const SHADOW_TEXELS = 2048;

const AMBIENT_OCCLUSION = /* glsl */ `
  #include <packing>
  uniform sampler2D picture, depths;
  uniform vec2 range, focal;
  uniform float maxRadius, taps;
  varying vec2 at;
  float distanceAt(vec2 uv) {
    return -perspectiveDepthToViewZ(textureLod(depths, uv, 0.0).r, range.x, range.y);
  }
  void main() {
    // A pixel is occluded if two samples on opposite sides of it are on average nearer. On a flat slope they cancel.
    float depth = distanceAt(at), occlusion = 0.0, radius = min(maxRadius, 0.05 * depth / focal.y);
    // Each pixel rotates the spiral of samples by its own angle. Otherwise each sample would show as a copy of a body.
    float phase = 6.283 * fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
    for (float k = 0.5; k < taps && depth < 0.999 * range.y; k++) {
      float away = radius * k / taps, angle = phase + 2.4 * k;
      vec2 offset = away * vec2(cos(angle), sin(angle)) * focal / depth;
      vec2 nearer = depth - vec2(distanceAt(at + offset), distanceAt(at - offset));
      float isNear = 1.0 - smoothstep(radius, 3.0 * radius, max(nearer.x, nearer.y));
      occlusion += clamp(0.5 * (nearer.x + nearer.y) / away - 0.1, 0.0, 1.0) * isNear;
    }
    gl_FragColor = vec4(texture2D(picture, at).rgb * (1.0 - 0.85 * occlusion / taps), 1);
    #include <colorspace_fragment>
  }`;

function target(size: number): WebGLRenderTarget {
  const depthTexture = new DepthTexture(size, size);
  return new WebGLRenderTarget(size, size, { depthTexture, colorSpace: SRGBColorSpace });
}

export interface RenderOptions {
  camera: PerspectiveCamera;
  bounds: Box3;
  /** The radius of a typical body, in m. */
  typicalRadius: number;
  /** The size of the picture, in pixels of the canvas. */
  size: Vector2;
  /** Pixels of the canvas per CSS pixel. */
  ratio: number;
  /** Samples along each side of a pixel. */
  samples: 1 | 2;
}

export class Renderer {
  readonly sharedUniforms = new SharedUniforms();
  readonly #renderer: WebGLRenderer;
  readonly #picture = target(1);
  readonly #shadows = target(SHADOW_TEXELS);
  readonly #occlusionUniforms = {
    picture: { value: this.#picture.texture },
    depths: { value: this.#picture.depthTexture },
    range: { value: new Vector2() },
    focal: { value: new Vector2() },
    maxRadius: { value: 0 },
    taps: { value: 0 },
  };
  readonly #screen = new FullScreenQuad(
    new ShaderMaterial({
      uniforms: this.#occlusionUniforms,
      vertexShader: "varying vec2 at; void main() { at = uv; gl_Position = vec4(position, 1); }",
      fragmentShader: AMBIENT_OCCLUSION,
      blending: NoBlending,
    }),
  );

  constructor(context: WebGL2RenderingContext) {
    this.#renderer = new WebGLRenderer({ canvas: context.canvas, context });
    this.#renderer.setClearColor("white");
    this.#renderer.sortObjects = false;
  }

  draw(scene: Scene, { camera, bounds, typicalRadius, size, ratio, samples }: RenderOptions): void {
    const renderer = this.#renderer;
    this.#castShadows(scene, camera, bounds.getBoundingSphere(new Sphere()));
    if (!renderer.getSize(new Vector2()).equals(size)) renderer.setSize(size.x, size.y, false);
    const scale = Math.min(
      samples,
      renderer.capabilities.maxTextureSize / Math.max(size.x, size.y),
    );
    this.#picture.setSize(Math.floor(size.x * scale), Math.floor(size.y * scale));
    const focal = 0.5 / Math.tan((camera.fov * Math.PI) / 360);
    this.sharedUniforms.pixel.value = ratio / (focal * size.y);
    renderer.setRenderTarget(this.#picture);
    renderer.render(scene, camera);

    this.#occlusionUniforms.range.value.set(camera.near, camera.far);
    this.#occlusionUniforms.focal.value.set(focal / camera.aspect, focal);
    this.#occlusionUniforms.maxRadius.value = 3 * typicalRadius || 1e-9;
    this.#occlusionUniforms.taps.value = 8 * samples ** 2;
    renderer.setRenderTarget(null);
    this.#screen.render(renderer);
  }

  #castShadows(scene: Scene, camera: PerspectiveCamera, { center, radius }: Sphere): void {
    const { sun, shadows, toShadows, texel } = this.sharedUniforms;
    const half = 1.2 * radius;
    const light = new OrthographicCamera(-half, half, half, -half, -half, half);
    light.up.setFromMatrixColumn(camera.matrixWorld, 0);
    light.lookAt(new Vector3().copy(sun.value).transformDirection(camera.matrixWorld).negate());
    light.position.copy(center);
    scene.traverse((part) => {
      const casts = part instanceof Mesh && (part.material as Material).depthWrite;
      part.layers[casts ? "enable" : "disable"](1);
    });
    light.layers.set(1);
    // WebGL forbids sampling the shadow map while it is the render target.
    shadows.value = null;
    texel.value.set(0, 0);
    this.#renderer.setRenderTarget(this.#shadows);
    this.#renderer.render(scene, light);
    shadows.value = this.#shadows.depthTexture;
    texel.value.set((2 * half) / SHADOW_TEXELS, 1 / SHADOW_TEXELS);
    toShadows.value
      .copy(light.projectionMatrix)
      .multiply(light.matrixWorldInverse)
      .multiply(camera.matrixWorld);
  }
}
