// A schema for the class writer: every type and option, and names that C# or the binding has taken.
using System.Collections.Generic;
using Onrep;

static class Awkward {
    struct Part {
        [Field(Name = "part", IntMin = -5, IntMax = 5)] public long A;
        [Field(Name = "to_string", Capacity = 2, MaxBytes = 2)] public byte[][] B;
        public Item Inner;
    }

    [ActorClass(Name = "world", FormerNames = "earth",
                Flags = ClassFlag.OutlivesOwner | ClassFlag.TransientClass,
                Relevancy = Relevancy.ToGroup, UpdateRate = 2.5)]
    class Odd : Actor {
        public static readonly Part Full =
            new Part {A = -5, B = new[] {new byte[] {1, 2}}, Inner = new Item(1, "\"é\\\n")};
        public static readonly Dvec2[] Points = {new Dvec2(1e-300, -0.1)};

        [Field(Name = "handle", Default = ulong.MaxValue, IntMin = 1, IntMax = -1)]
        public ulong A => Get<ulong>();
        [Field(Name = "condition", Default = long.MinValue, Condition = Condition.Never)]
        public long B => Get<long>();
        [Field(Name = "2nd", Default = true, FormerNames = "second")] public bool C => Get<bool>();
        [Field(Name = "HP", Default = float.NegativeInfinity)] public float D => Get<float>();
        [Field(Name = "h_p", DefaultFrom = nameof(Full))] public Part E => Get<Part>();
        [Field(Name = "world_actor", Capacity = 2, DefaultFrom = nameof(Points))]
        public IReadOnlyList<Dvec2> F => GetList<Dvec2>();
        [Field(Name = "größe", Flags = FieldFlag.Predicted, Default = 0.1)]
        public double G => Get<double>();

        [Rpc(RpcKind.Server, Name = "spawn", MaxPerSecond = 3)]
        public void H([Field(Name = "class")] int a, [Field(Name = "Class")] Part b) =>
            Call(nameof(H), a, b);
        [Rpc(RpcKind.Client, Name = "rep_x", Flags = RpcFlag.Unreliable | RpcFlag.Unordered)]
        public void I() => Call(nameof(I));
    }

    class Odder : Odd {
        [Rpc(RpcKind.Client)] public new void I() => Call(nameof(I));
    }

    public static readonly Schema Schema = new Schema(
        typeof(Chest), typeof(Hero), typeof(Torch), typeof(Boss), typeof(BigHero), typeof(Land),
        typeof(Soldier), typeof(Odd), typeof(Odder));
}
