<?xml version="1.0"?>
<robot name="arm">
  <link name="base"/>
  <link name="wrist"/>
  <link name="hand">
    <visual><geometry><mesh filename="package://absent/hand.dae"/></geometry></visual>
    <inertial><origin xyz="0.5 0 0"/><mass value="2"/><inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><box size="0.1 0.1 0.1"/></geometry></collision>
  </link>
  <joint name="shoulder" type="revolute">
    <parent link="base"/><child link="wrist"/><axis xyz="0 1 0"/>
    <limit lower="-2" upper="2" effort="1" velocity="5"/>
  </joint>
  <joint name="slide" type="prismatic">
    <parent link="wrist"/><child link="hand"/><origin xyz="0.3 0 0"/>
    <limit lower="-1" upper="1" effort="100" velocity="5"/>
  </joint>
</robot>
