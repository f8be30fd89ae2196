// How a game declares its classes, fields and RPCs. A name travels in snake_case, unless Name is
// set, and members travel in the order in which they are written.
using System;
using System.Diagnostics.CodeAnalysis;

namespace Onrep {

/// <summary>
/// Options for a class that derives from Actor: see onrep_class_desc. A derived class without this
/// attribute has its base's options, apart from the names. One with it inherits only Input.
/// </summary>
[AttributeUsage(AttributeTargets.Class)]
public sealed class ActorClassAttribute : Attribute {
    public string Name { get; set; }
    /// <summary>What it was called before, with commas between, for saves and patches.</summary>
    public string FormerNames { get; set; }
    public ClassFlag Flags { get; set; }
    public Relevancy Relevancy { get; set; }
    public double Radius { get; set; }
    public double Priority { get; set; }
    public double UpdateRate { get; set; }
    /// <summary>The struct that GiveInput takes, and that a method OnStep gets.</summary>
    [DynamicallyAccessedMembers(DynamicallyAccessedMemberTypes.All)]
    public Type Input { get; set; }
}

/// <summary>
/// Replicates an actor's property, written `{ get => Get&lt;T&gt;(); set => Set(value); }`.
/// On an RPC's parameter or a struct's public field it is optional. See onrep_field_desc.
/// A derived class may declare the property again, with `new`, to give it other options.
/// <para>
/// Its type is bool, a number or an enum; Vector2, Vector3 or Quaternion of System.Numerics, or
/// Vec2, Vec3, Quat, Dvec2 or Dvec3; string or byte[]; Peer; Actor or a derived class, where an
/// actor of any other reads as null; a struct, whose public fields travel; a T[] or an
/// IReadOnlyList of one of those; or <see cref="Elements{T}"/>.
/// </para>
/// </summary>
[AttributeUsage(AttributeTargets.Property | AttributeTargets.Field | AttributeTargets.Parameter)]
public sealed class FieldAttribute : Attribute {
    public string Name { get; set; }
    /// <summary>What it was called before, with commas between, for saves and patches.</summary>
    public string FormerNames { get; set; }
    public double Min { get; set; }
    public double Max { get; set; }
    public double Step { get; set; }
    public long IntMin { get; set; }
    public long IntMax { get; set; }
    /// <summary>Makes a float one that wraps.</summary>
    public bool IsAngle { get; set; }
    /// <summary>For a byte[], or a string, which is char[MaxBytes + 1] in C.</summary>
    public int MaxBytes { get; set; }
    /// <summary>For a T[] or an IReadOnlyList of T. The other options are the element's.</summary>
    public int Capacity { get; set; }
    /// <summary>The array or the bytes are always full, and have no count.</summary>
    public bool IsFixed { get; set; }
    /// <summary>The member that tells an array's or a collection's elements apart.</summary>
    public string Key { get; set; }
    public Condition Condition { get; set; }
    public FieldFlag Flags { get; set; }
    public object Default { get; set; }
    /// <summary>Names a static field with the default, for a type that has no constants.</summary>
    public string DefaultFrom { get; set; }
}

/// <summary>
/// Makes a method `Hit(int damage) => Call(nameof(Hit), damage)` an RPC. The method OnHit, with the
/// same parameters, runs in World.Dispatch on the machines that its kind names.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class RpcAttribute : Attribute {
    public RpcKind Kind { get; }
    public string Name { get; set; }
    /// <summary>What it was called before, with commas between, for saves and patches.</summary>
    public string FormerNames { get; set; }
    public RpcFlag Flags { get; set; }
    public double MaxPerSecond { get; set; }

    public RpcAttribute(RpcKind kind) { Kind = kind; }
}

}
