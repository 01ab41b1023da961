"""The bag of examples/ros-bag: a robot leaves its charger, drives up to a wall and stops."""

from bags import START, Cdr, Topic, bag, definitions

SCAN = definitions(
    "std_msgs/Header header\nfloat32[] ranges",
    std_msgs__Header="builtin_interfaces/Time stamp\nstring frame_id",
    builtin_interfaces__Time="int32 sec\nuint32 nanosec",
)
FRONT = Topic("/front/scan", "robot_msgs/msg/Scan", SCAN)
REAR = Topic("/rear/scan", "robot_msgs/msg/Scan", SCAN)
TWIST = definitions("Vector3 linear\nVector3 angular", geometry_msgs__Vector3="float64 x\nfloat64 y\nfloat64 z")
VELOCITY = Topic("/cmd_vel", "geometry_msgs/msg/Twist", TWIST)
BATTERY = Topic("/battery", "robot_msgs/msg/Battery", "uint8 CHARGING=1\nuint8 DISCHARGING=2\nuint8 status")


def scan(ms, topic, distance):
    stamp = divmod(START + (ms - 12) * 10**6, 10**9)
    return ms, topic, Cdr().put("iI", *stamp).string("laser").sequence("f", [3.0, distance, 3.0]).bytes


def drive(stops_at):
    messages = []
    wall = 1.2
    for ms in range(0, 2000, 100):
        speed = 0.8 if ms >= 500 and wall >= stops_at else 0.0
        messages += [
            (ms, BATTERY, Cdr().put("B", 1 if ms < 300 else 2).bytes),
            scan(ms + 20, FRONT, wall),
            scan(ms + 30, REAR, 1.4 - wall),
            (ms + 60, VELOCITY, Cdr().put("dddddd", speed, 0, 0, 0, 0, 0).bytes),
        ]
        wall -= speed / 10
    return messages


def test_the_example_has_this_bag(repository, write):
    made = write("drive.mcap", bag(drive(stops_at=0.5)))
    assert (repository / "examples/ros-bag/drive.mcap").read_bytes() == made.read_bytes(), f"copy {made} there"


def test_a_robot_that_stops_late(archec, repository, write):
    """It has driven 0.72 m, in 0.9 s, when the scan at 1.42 s first shows less than 0.5 m."""
    run = archec("replay", repository / "examples/ros-bag/main.arche", write("late.mcap", bag(drive(0.2))), "--json")
    assert {id: result["first"] for id, result in run.results.items() if result["verdict"] != "pass"} == {"STOPS": 1.52}
