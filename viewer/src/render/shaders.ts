// How instances are placed and lit. Lighting is in view space, and colours are linear.

import {
  DoubleSide,
  Matrix4,
  ShaderMaterial,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from "three";

/** Shared by every material of a view. */
export class Surroundings {
  [name: string]: { value: unknown };
  /** What lies on the positive side of this plane is not drawn. */
  cut = { value: new Vector4(0, 0, 0, -1) };
  /** Towards the sun, in view space. */
  sun = { value: new Vector3(-0.45, 0.7, 0.55).normalize() };
  shadows: { value: Texture | null } = { value: null };
  /** From view space to the map of shadows. */
  toShadows = { value: new Matrix4() };
  /** The width of a texel of that map, in metres and as a share of the map. Zero if there is none. */
  texel = { value: new Vector2() };
  /** The angle that a CSS pixel spans. */
  pixel = { value: 0 };
}

const INSTANCE = /* glsl */ `
  attribute vec3 centre, paint;
  attribute vec4 turn, size;
  uniform vec4 cut;
  uniform bool isCutWhole;
  varying vec3 point, colour;
  varying float excess;
  const vec4 NOWHERE = vec4(2, 2, 2, 1);
  vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }`;

const SOLID_VERTEX = /* glsl */ `${INSTANCE}
  varying vec3 outward;
  void main() {
    // A capsule is a sphere whose halves are moved apart by size.w.
    vec3 world = centre + turned(turn, position * size.xyz + vec3(0, 0, sign(position.z) * size.w));
    point = (viewMatrix * vec4(world, 1)).xyz;
    outward = mat3(viewMatrix) * turned(turn, normal * (size.x / size.xyz));
    colour = paint;
    excess = dot(cut, vec4(isCutWhole ? centre : world, 1));
    gl_Position = isCutWhole && excess > 0.0 ? NOWHERE : projectionMatrix * vec4(point, 1);
  }`;

// A line is one pixel wide at any resolution, so it fades from a large picture. A ribbon keeps its width.
const RIBBON_VERTEX = /* glsl */ `${INSTANCE}
  attribute vec3 along;
  uniform float pixel;
  void main() {
    vec3 world = centre + turned(turn, position * size.xyz + vec3(0, 0, sign(position.z) * size.w));
    point = (viewMatrix * vec4(world, 1)).xyz;
    vec3 across = normalize(cross(point, mat3(viewMatrix) * turned(turn, along * size.xyz)));
    // It is brought nearer, so as not to sink into the faces that it bounds.
    point = (point + 0.5 * pixel * point.z * across) * (1.0 - 2.0 * pixel);
    colour = paint;
    excess = dot(cut, vec4(world, 1));
    gl_Position = projectionMatrix * vec4(point, 1);
  }`;

const LIGHT = /* glsl */ `
  uniform vec3 sun;
  uniform vec2 texel;
  uniform sampler2D shadows;
  uniform mat4 toShadows;
  uniform float opacity;
  varying vec3 point, colour;
  varying float excess;
  vec3 towardsEye(vec3 p) { return isOrthographic ? vec3(0, 0, 1) : -normalize(p); }

  float sunlight(vec3 p, vec3 n) {
    if (texel.x == 0.0 || opacity < 1.0) return 1.0;
    // Starting clear of the surface keeps it from shading itself.
    vec3 at = (toShadows * vec4(p + (3.0 * n + sun) * texel.x, 1)).xyz * 0.5 + 0.5;
    float lit = 0.0;
    for (float k = 0.5; k < 12.0; k++) {
      vec2 offset = 2.5 * sqrt(k / 12.0) * vec2(cos(2.4 * k), sin(2.4 * k));
      lit += step(min(at.z, 1.0), textureLod(shadows, at.xy + offset * texel.y, 0.0).r);
    }
    return lit / 12.0;
  }

  vec4 shaded(vec3 p, vec3 n, vec3 own, float gloss) {
    vec3 eye = towardsEye(p);
    float facing = abs(dot(n, eye)), direct = max(dot(n, sun), 0.0) * sunlight(p, n);
    float sky = 0.34 + 0.12 * dot(n, viewMatrix[2].xyz) + 0.28 * facing;
    float glint = gloss * direct * pow(max(dot(n, normalize(sun + eye)), 0.0), 40.0);
    // Like glass, what is see-through shows most where it is seen edge on.
    float cover = opacity < 1.0 ? opacity * (1.0 + 3.0 * pow(1.0 - min(facing, 1.0), 3.0)) : 1.0;
    return vec4(own * (sky + 0.6 * direct) + glint, cover);
  }`;

const SOLID_FRAGMENT = /* glsl */ `${LIGHT}
  varying vec3 outward;
  void main() {
    if (excess > 0.0) discard;
    gl_FragColor = shaded(point, normalize(gl_FrontFacing ? outward : -outward), colour, 0.05);
  }`;

const EDGE_FRAGMENT = /* glsl */ `${LIGHT}
  void main() {
    if (excess > 0.0) discard;
    gl_FragColor = vec4(0.1 * colour, opacity);
  }`;

// A sphere is one square that faces the eye, on which each pixel traces its ray.
const BALL_VERTEX = /* glsl */ `${INSTANCE}
  varying vec3 offset;
  flat varying vec4 ball, spin;
  void main() {
    ball = vec4((viewMatrix * vec4(centre, 1)).xyz, size.x);
    vec3 eye = isOrthographic ? vec3(0, 0, 1) : -normalize(ball.xyz);
    vec3 right = normalize(cross(vec3(0, 1, 0), eye));
    float near = isOrthographic ? 0.0 : min(size.x / length(ball.xyz), 0.99);
    offset = (position.x * right + position.y * cross(eye, right)) * inversesqrt(1.0 - near * near);
    point = ball.xyz + offset * size.x;
    colour = paint;
    spin = turn;
    excess = dot(cut, vec4(centre, 1));
    gl_Position = excess > 0.0 ? NOWHERE : projectionMatrix * vec4(point, 1);
  }`;

const BALL_FRAGMENT = /* glsl */ `${LIGHT}
  uniform mat4 projectionMatrix;
  varying vec3 offset;
  flat varying vec4 ball, spin;
  void main() {
    vec3 eye = towardsEye(point), across = offset - dot(offset, eye) * eye;
    float depth = 1.0 - dot(across, across);
    if (depth < 0.0) discard;
    vec3 n = across + sqrt(depth) * eye, p = ball.xyz + n * ball.w;
    // Alternate octants are darker, so that turning shows.
    vec3 world = n * mat3(viewMatrix);
    vec3 own = world + 2.0 * cross(spin.xyz, cross(spin.xyz, world) - spin.w * world);
    bool isDark = spin != vec4(0) && own.x * own.y * own.z < 0.0;
    gl_FragColor = shaded(p, n, colour * (isDark ? 0.7 : 1.0), 0.3);
    vec4 clip = projectionMatrix * vec4(p, 1);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
  }`;

const PROGRAMS = {
  solid: [SOLID_VERTEX, SOLID_FRAGMENT],
  edge: [SOLID_VERTEX, EDGE_FRAGMENT],
  ribbon: [RIBBON_VERTEX, EDGE_FRAGMENT],
  ball: [BALL_VERTEX, BALL_FRAGMENT],
} as const;

export class Coat extends ShaderMaterial {
  readonly #opacity = { value: 1 };

  /** The cut removes a whole instance by its centre if `isCutWhole`, and else goes through it. */
  constructor(program: keyof typeof PROGRAMS, surroundings: Surroundings, isCutWhole: boolean) {
    const [vertexShader, fragmentShader] = PROGRAMS[program];
    // Faces give way to the edges drawn on them.
    const offset = {
      polygonOffset: fragmentShader !== EDGE_FRAGMENT,
      polygonOffsetFactor: 1,
      polygonOffsetUnits: 1,
    };
    super({ vertexShader, fragmentShader, side: DoubleSide, forceSinglePass: true, ...offset });
    this.uniforms = { ...surroundings, isCutWhole: { value: isCutWhole }, opacity: this.#opacity };
  }

  fade(opacity: number): this {
    this.#opacity.value = opacity;
    this.transparent = opacity < 1;
    this.depthWrite = !this.transparent;
    return this;
  }
}
