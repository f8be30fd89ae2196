// Classes that would compile and then lose state or calls, and those that only look like them.
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using Onrep;

class Declarations : Match {
    static void Refused(string words, params Type[] classes) {
        foreach (Type type in classes) Fails(ResultCode.ErrorSchema, words, () => new Schema(type));
    }

    class Backwards : Actor {
        [Field(IntMin = 10, IntMax = 1)] public int Life => Get<int>();
    }

    class Holds<T> : Actor {
        [Field] public T Value => Get<T>();
    }

    class Widened : Hero {
        [Field] public new long Life => Get<long>();
    }

    public void TypesThatCannotTravel() {
        Refused("above", typeof(Backwards));
        Refused("needs MaxBytes", typeof(Holds<string>));
        Refused("with a Capacity", typeof(Holds<int[]>));
        Refused("cannot travel", typeof(Holds<object>), typeof(Holds<decimal>));
        Refused("its Key must name a member of Item", typeof(Holds<Elements<Item>>));
        Refused("must be structs", typeof(Holds<Elements<int>>));
        Refused("must keep the type", typeof(Widened));
        Refused("must derive from Actor", typeof(string));
    }

    class Automatic : Actor {
        [Field] public int Life { get; set; }
    }

    class Backed : Actor {
        int life;
        [Field] public int Life { get => life; set => life = value; }
    }

    class ReadsItsOwn : Actor {
        int life;
        [Field] public int Life { get => life; set => Set(life = value); }
    }

    class WritesItsOwn : Actor {
        public int Kept;
        [Field] public int Life { get => Get<int>(); set => Kept = Math.Min(value, Life); }
    }

    class BackedElsewhere : Actor {
        readonly Dictionary<string, int> stats = new Dictionary<string, int>();
        [Field] public int Most => Get<int>();
        [Field] public int Life => Math.Min(Stat(), Most);

        int Stat() => stats[nameof(Life)];
    }

    class Shared : Actor {
        [Field] public static int Life => 1;
    }

    class Sound : Actor {
        [Field] public virtual int Life { get => Get<int>(); set => Set(value); }
    }

    class Overridden : Sound {
        int life;
        public override int Life { get => life; set => life = value; }
    }

    class Plain : Actor {
        [Field] public int Life = 1;
    }

    struct Mixed {
        public Item Item;

        public Mixed(Item item) : this() { Item = item; }

        [Field] public int Count { get; set; }
    }

    interface ILiving {
        [Field] int Life { get; }
    }

    class Promised : Actor, ILiving {
        public int Life { get; set; }
    }

    class CallsNothing : Sound {
        [Rpc(RpcKind.Server)] public void Hurt(int damage) => Life -= damage;
    }

    public void MembersThatWouldNeverTravel() {
        Refused("Life must call Get and Set", typeof(Automatic), typeof(Backed),
                typeof(ReadsItsOwn), typeof(WritesItsOwn), typeof(BackedElsewhere),
                typeof(Shared), typeof(Overridden));
        Refused("Life must be a property", typeof(Plain));
        Refused("Count must be a public field", typeof(Holds<Mixed>));
        Refused("not in ILiving", typeof(Promised));
        Refused("Hurt must call Call", typeof(CallsNothing));
    }

    class Target : Sound {
        [Rpc(RpcKind.Server)] public void Hurt(int damage) => Call(nameof(Hurt), damage);
    }

    class Swapped : Target { void OnHrut(int damage) {} }
    class Lower : Target { public void onHurt(int damage) {} }
    class Doubled : Target { protected void OnHurtt(int damage) {} }
    class DoublyWrong : Target { void OnHurts(float damage) {} }
    class Renamed : Target { void OnDamage(int damage) {} }
    class AsInUnreal : Target { void Hurt_Implementation(int damage) {} }
    class Static : Target { static void OnHurt(int damage) {} }
    class Underscored : Target { void OnRep_Life(int old) {} }
    class Clipped : Target { void OnRpLife(int old) {} }
    class Misspelt : Target { void OnRepLief(int old) {} }
    class Mistyped : Target { void OnRepLife(float old) {} }
    class Bare : Target { void OnLife(int old) {} }
    class Changed : Target { void OnLifeChanged(int old) {} }
    class Yields : Target { IEnumerator OnHurt(int damage) { yield return null; } }
    class Past : Target { void OnSpawned() {} }
    class Hiding : Target { protected new void OnSpawn() {} }

    [ActorClass(Input = typeof(Move))]
    class Stumbles : Actor { void OnSteps(Move input) {} }

    class LacksInput : Actor {
        [Field(Flags = FieldFlag.Predicted)] public float X => Get<float>();

        void OnStep(Move input) {}
    }

    public void HandlersThatWouldNeverRun() {
        Refused("is it meant to be OnHurt?", typeof(Swapped), typeof(Lower), typeof(Doubled),
                typeof(DoublyWrong), typeof(Renamed), typeof(AsInUnreal));
        Refused("OnHurt must not be static", typeof(Static));
        Refused("is it meant to be OnRepLife?", typeof(Underscored), typeof(Clipped), typeof(Bare),
                typeof(Changed));
        Refused("OnHurt is an iterator", typeof(Yields));
        Refused("OnRepLief names no field", typeof(Misspelt));
        Refused("OnRepLife must take (Int32)", typeof(Mistyped));
        Refused("is it meant to be OnSpawn?", typeof(Past));
        Refused("protected override", typeof(Hiding));
        Refused("is it meant to be OnStep?", typeof(Stumbles));
        Refused("give the class that Input", typeof(LacksInput));
    }

    class Unusual : Target {
        public static int Runs;
        public Action<int> Subscriber;

        public override int Life { get => base.Life; set => base.Life = Math.Max(value, 0); }
        [Field] public int Mana { get => Runs++ < 0 ? 0 : ReadMana(); set => Spend(Mana - value); }
        [Field] public int Gold { get => Get<int>(); set { if (value > 1000) Set(value); } }

        [Rpc(RpcKind.Server)]
        public void Spend(int mana) {
            if (Runs++ >= 0) Later(() => Call(nameof(Spend), mana));
        }

        public Unusual() { Subscriber = damage => OnHunt(damage); }

        public void OnRoll() {}
        public void OnLanded(int height) {}
        void OnHunt(int damage) {}
        int ReadMana() => Get<int>(nameof(Mana));
        static void Later(Action work) => work();
    }

    public void WhatOnlyLooksWrongIsTakenAndNoneOfItRuns() {
        var world = new World(new Schema(typeof(Unusual)));
        Same(Unusual.Runs, 0);
        Unusual actor = world.Spawn<Unusual>();
        actor.Life = 4;
        Same(actor.Life, 4);
    }

    static string WarningsOf(Action work) {
        TextWriter usual = Console.Error, caught = new StringWriter();
        Console.SetError(caught);
        try {
            work();
        } finally {
            Console.SetError(usual);
        }
        return caught.ToString().Trim();
    }

    static string WarningsOfTwoCalls<T>(bool listens) where T : Target {
        var world = new World(new Schema(typeof(T)));
        if (listens) world.OnEvent += happened => {};
        T target = world.Spawn<T>();
        target.Hurt(1);
        target.Hurt(2);
        return WarningsOf(world.Dispatch);
    }

    public void ACallThatNobodyTakesIsReportedOnce() {
        Same(WarningsOfTwoCalls<Target>(listens: false),
             "onrep: class \"Target\", RPC \"Hurt\" was called, but there is no method OnHurt");
        Same(WarningsOfTwoCalls<Target>(listens: true), "");
    }

    class Open : Target { public void OnDamage(int damage) {} }

    public void AListenerDoesNotHideAPublicHandlerWithAnotherName() =>
        Same(WarningsOfTwoCalls<Open>(listens: true), "onrep: class \"Open\", RPC \"Hurt\" was " +
             "called, but there is no method OnHurt; is OnDamage meant to be that?");

    struct Stack {
        public int Id;
        int _weight;

        public Stack(int id) : this() { Id = id; }

        public int Count { get; set; }
        public int Weight { get => _weight; set => _weight = value; }
        public int Twice { get => 2 * Id; set => Id = value / 2; }
    }

    public void AStructsPropertiesThatHoldValuesAreReported() =>
        Same(WarningsOf(() => new Schema(typeof(Holds<Stack>))),
             "onrep: struct \"Stack\": Count does not travel; make it a field\n" +
             "onrep: struct \"Stack\": Weight does not travel; make it a field");
}
