//! Scenes that must have a known answer on the GPU, or the same one as on the CPU. The tests that need an adapter are
//! ignored unless `--ignored` is passed.
//! `CAIRNSIM_TEST_DEVICE=gpu` runs the other modules' scenes on the GPU too.

mod bonds;
mod inlets;
mod machines;
mod measures;
mod processes;
mod repeats;
mod shapes;
mod solves;
mod spheres;
mod strays;
mod yielding;

use crate::test_scene::*;
use cairnsim::{BodyView, Device, StepReport};
use cairnsim_gpu::Gpu;

/// Makes a test of each scene, and one more which checks that together they dispatch every kernel. That test calls all
/// the others, so a `Once` keeps each scene from running twice.
macro_rules! paired_scenes {
    ($($module:ident::$scene:ident),* $(,)?) => {
        $(#[test]
        #[ignore = "needs a GPU"]
        fn $scene() {
            static ONCE: std::sync::Once = std::sync::Once::new();
            ONCE.call_once($module::$scene);
        })*

        #[test]
        #[ignore = "needs a GPU"]
        fn these_scenes_run_every_kernel() {
            let gpu = Gpu::open().unwrap();
            $($scene();)*
            assert!(gpu.copy_bandwidth().unwrap() > 0.0);
            assert_eq!(gpu.idle_kernels(), [""; 0]);
        }
    };
}

paired_scenes![
    spheres::spheres_fly_and_turn_alike_far_from_the_origin,
    spheres::every_kind_of_wall_overlaps_parts_and_stops_a_sphere_alike,
    spheres::a_moving_mesh_and_a_conveyor_carry_spheres_alike,
    spheres::every_law_gives_the_same_motion_and_loads,
    spheres::a_sphere_that_is_kicked_past_its_margin_is_caught_alike,
    spheres::outlets_take_the_same_spheres_and_the_same_get_lost,
    spheres::named_values_stay_with_their_spheres_through_sorts_and_an_outlet,
    solves::a_wide_bed_is_solved_and_parted_alike,
    solves::deep_columns_come_to_rest,
    solves::bricks_are_solved_alike_by_every_method,
    shapes::bodies_tumble_alike,
    shapes::a_wall_of_bricks_stands_and_carries_its_weight,
    shapes::every_shape_lands_and_rests_on_a_mesh,
    machines::a_driven_roller_on_grains_is_solved_alike,
    machines::a_motor_stalls_alike_on_grains,
    machines::a_press_puts_its_force_through_the_grains,
    machines::a_press_does_the_work_that_the_grains_take,
    machines::a_machine_keeps_its_grains_in_their_plane,
    machines::static_friction_holds_a_grain_on_a_body_that_the_cpu_keeps,
    measures::a_crystal_has_its_solid_fraction_and_carries_its_weight,
    measures::streams_have_their_flow_and_their_mixing_index,
    measures::sliding_wears_a_mesh_by_weight_times_distance,
    measures::an_inlet_fills_its_space_and_a_fluid_gives_the_terminal_speed,
    processes::heat_flows_through_hertzian_contacts_and_is_conserved,
    processes::friction_and_impacts_heat_grains_alike,
    processes::grains_stick_and_rebound_alike_when_dry_and_wet,
    processes::spinning_surfaces_carry_and_grates_pass_grains_alike,
    inlets::particles_lie_in_their_region_and_overlap_nothing,
    inlets::positions_and_orientations_are_uniform,
    inlets::a_region_one_particle_thick_fills_as_on_the_cpu,
    inlets::particles_of_a_2d_problem_start_in_its_plane,
    inlets::the_cpu_finds_room_for_a_boulder,
    yielding::columns_sink_by_their_hertzian_depths_and_keep_them_on_the_other_device,
    yielding::a_face_is_a_punch_and_a_stuck_contact_has_mindlins_stiffness,
    yielding::a_roller_has_the_stiffness_of_a_line_contact,
    yielding::rollers_and_punches_sink_into_flush_boxes_as_into_one,
    yielding::an_elastic_impact_has_its_restitution_at_any_step,
    yielding::balls_with_no_damping_slide_at_coulombs_deceleration,
    yielding::a_crushed_sphere_yields_at_a_thousand_times_its_weight,
    strays::a_stray_among_a_crowd_is_as_accurate_as_on_the_cpu,
    strays::scattered_bodies_get_substeps_of_their_own,
    strays::crowds_that_lie_far_apart_go_to_the_cpu,
    bonds::bonds_have_their_strength_in_tension_and_shear,
    bonds::elastic_mortar_bends_as_a_uniform_layer,
    bonds::bonded_spheres_spin_as_one_body,
    bonds::a_projection_keeps_bonds_closed_and_leaves_elastic_depth_alone,
    bonds::a_cantilever_does_not_sag_on_either_side_of_the_limit_on_its_length,
];

/// One scene on the CPU and on the GPU.
struct CpuAndGpu([TestScene; 2]);

impl CpuAndGpu {
    fn of(TestScene { world, material }: TestScene) -> Self {
        Self([Device::Cpu, Device::Gpu].map(|device| {
            let mut world = world.clone();
            world.set_device(device).unwrap();
            TestScene { world, material }
        }))
    }

    /// The same for a scene of a few spheres, which is resident only among many. The added ones lie far off at the
    /// height of a floor. Both devices take whole steps, since the CPU would give each small island substeps of its
    /// own.
    fn among_many(mut scene: TestScene) -> Self {
        for k in 0..100 {
            scene.add(scene.sphere(0.01, [0.03 * f64::from(k), -5.0, 0.01]).mass(1e-5));
        }
        scene.configure(|solver| solver.max_subdivisions = Some(0));
        Self::of(scene)
    }

    fn run(&mut self, steps: u32, step: f64) -> [StepReport; 2] {
        self.0
            .each_mut()
            .map(|scene| scene.world.run(f64::from(steps) * step, step, |_| Ok(())).unwrap())
    }

    #[track_caller]
    fn assert_alike<const N: usize>(&self, of: impl Fn(&BodyView) -> [f64; N], limit: f64) {
        let [cpu, gpu] = self.0.each_ref().map(|scene| scene.world.bodies().collect::<Vec<_>>());
        assert!(cpu.iter().map(BodyView::id).eq(gpu.iter().map(BodyView::id)));
        for (cpu, gpu) in cpu.iter().zip(&gpu) {
            let (expected, found) = (of(cpu), of(gpu));
            let is_alike = expected.iter().zip(found).all(|(a, b)| (a - b).abs() <= limit);
            assert!(is_alike, "{cpu:?} has {expected:?} on the CPU, and {found:?} on the GPU");
        }
    }

    /// Asserts that velocities agree to `speed`, in m/s, and angular velocities to `speed` over a radius of 1 cm.
    #[track_caller]
    fn assert_motion_alike(&self, speed: f64) {
        self.assert_alike(|body| body.velocity(), speed);
        self.assert_alike(|body| body.angular_velocity(), 100.0 * speed);
    }

    fn is_resident(&self) -> bool {
        is_resident(&self.0[1])
    }
}

/// Whether the GPU has made every step of a scene so far.
fn is_resident(scene: &TestScene) -> bool {
    let report = scene.world.gpu_report().unwrap();
    report.dispatches > 0 && report.host_reason.is_none()
}

/// The same scene on the GPU. It takes whole steps, so that its bodies are resident however far apart they are.
fn on_gpu(mut scene: TestScene) -> TestScene {
    scene.configure(|solver| solver.max_subdivisions = Some(0));
    scene.world.set_device(Device::Gpu).unwrap();
    scene
}

/// The points of a square of 11 by 11 with this `pitch`, at a `height`. So many bodies are enough to be resident.
fn square(pitch: f64, height: f64) -> impl Iterator<Item = DVec3> {
    (0..121).map(move |k| DVec3::new(pitch * f64::from(k % 11), pitch * f64::from(k / 11), height))
}

/// The contact force on a body, and its torque divided by an arm of 1 cm, so that all six are in newtons.
fn load(body: &BodyView) -> [f64; 6] {
    let load = body.contact_load().unwrap_or_default();
    std::array::from_fn(|k| if k < 3 { load.force[k] } else { 100.0 * load.torque[k - 3] })
}
