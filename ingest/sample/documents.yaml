- key: pets/beagle
  title: The beagle follows its nose
  author: Nora Quill
  year: 2021
  text: >
    A beagle on a scent is deaf to its owner. The breed was made to chase hares
    all day in a pack, and a puppy raised in a city flat still has the nose and
    the voice for it. Like the basset and the bloodhound, it will follow a smell
    under any fence and across any garden.

    Keep a young beagle on a leash, and pay for obedience in food. A hound that
    has had a long walk sleeps through the afternoon. A bored hound howls, and
    the neighbours soon learn the name of the breed.
- key: pets/collie
  title: A job for the collie
  author: Tom Ashgrove
  year: 2019
  text: >
    The shepherd whistles twice, and the collie drops flat in the grass. Forty
    sheep stop as one animal. No trainer taught her that stare: a collie puppy
    will herd ducks, children and tennis balls before it has its first collar.

    The breed makes a hard pet for the same reason. Without sheep, a collie or
    a corgi invents work, and its owner may not care for the result. Give it a
    long walk, a new trick every week and a trainer with more patience than the
    puppy has ideas.
- key: pets/terriers
  title: Small terrier, large opinions
  author: Nora Quill
  year: 2022
  text: >
    Every terrier believes that it is the size of a mastiff. These breeds were
    kept on farms to kill rats, and the temper has outlived the job. An Airedale
    will dig up a lawn with its paws in one morning, and a fox terrier will bark
    at a wolfhound from the safe end of a leash.

    Owners forgive them, because no pet is better company. Start obedience
    lessons while the terrier is a puppy, brush its rough coat each week, and
    bury the fence deeper than seems reasonable.
- key: pets/greyhound
  title: Adopting a retired greyhound
  author: Imran Vale
  year: 2023
  text: >
    A greyhound leaves the racing kennel at four years old, having never seen a
    staircase or a sofa. It masters the sofa first. New owners expect an athlete
    and get a pet that sleeps for eighteen hours and asks for two short walks.

    The greyhound has thin fur and a narrow head, so buy a warm blanket and a
    wide collar. Like its small cousin the whippet, this hound chases anything
    that runs. Keep the leash on near cats, and have a veterinarian look at its
    teeth and paws every spring.
- key: pets/retriever
  title: From puppy to guide
  author: Tom Ashgrove
  year: 2024
  text: >
    Of the eight puppies in the kennel, perhaps three will one day guide a blind
    owner. The trainers prefer the Labrador retriever and the golden retriever,
    calm breeds that love food and hate to disappoint. A spaniel is too easily
    delighted for the work.

    Each puppy spends a year with a family, learning to walk on a leash and to
    ignore a dropped sandwich. The last lesson is the hardest: a good retriever
    must refuse a command that would lead its owner into danger. Those that fail
    become very well-mannered pets.
- key: pets/poodle
  title: The poodle under the haircut
  author: Imran Vale
  year: 2020
  text: >
    People laugh at the poodle until they try to outwit one. The breed began as a
    retriever of ducks, and hunters clipped its fur so that it could swim. Only
    the collie learns a command faster, and the dachshund does not see why it
    should learn one at all.

    A poodle sheds very little, which suits an owner who sneezes at other pets.
    The price is a brush every day. Handle the ears and paws of a puppy from the
    first week, and both the groomer and the veterinarian will thank you.

- key: roads/first-car
  title: Buying a first car
  author: Dana Whitlock
  year: 2022
  text: >
    The best first car is a dull one. A used hatchback with a small engine costs
    little in fuel, and any mechanic can repair it. Leave the coupe and the
    convertible to drivers who can afford their tires.

    Ask to start the engine cold, and watch the exhaust for blue smoke. Then take
    the car on a highway and try the brakes hard. A sedan that pulls to one side
    has a story, and the dealer is not going to tell it.
- key: roads/night-haul
  title: Night haul
  author: Tom Ashgrove
  year: 2020
  text: >
    By midnight the highway belongs to the trucks. Marta has forty tons of cargo
    behind her and six hundred miles of road ahead. She checks the tires and the
    brakes of her truck at every stop, because a loaded trailer forgives nothing.

    Cars are the main worry. Their drivers slip into the gap that she leaves in
    the traffic, not knowing that a truck needs all of it to stop. At dawn she
    fills up with diesel, wipes the windshield and lets the engine cool.
- key: roads/electric-vans
  title: The delivery van goes electric
  author: Dana Whitlock
  year: 2024
  text: >
    A delivery van stops two hundred times a day, which is the worst life for a
    diesel engine and the best for an electric motor. The brakes put power back
    into the battery, and nothing burns fuel while the driver waits in traffic.

    One firm replaced thirty vans and a dozen light trucks last year. Its
    mechanics now change little but tires. Heavy trucks are a harder case: on a
    long highway route, the battery weighs as much as a good part of the cargo.
- key: roads/roadster
  title: The roadster in the barn
  author: Imran Vale
  year: 2019
  text: >
    The roadster had stood on flat tires for thirty years. Mice lived in the
    engine, the clutch had rusted solid, and the windshield lay on the seat. My
    uncle, a mechanic, said that he had seen worse cars, though not recently.

    We towed it to his garage behind a pickup truck. The carburetor came from a
    wrecked sedan and the brakes from a jeep. Three winters later the engine
    caught, and we drove the old car down the road until the fuel ran out.
- key: roads/winter
  title: Driving on ice
  author: Dana Whitlock
  year: 2021
  text: >
    On an icy road a car can brake or it can steer, but it cannot do both. Slow
    down before the bend, and stay well behind the truck in front. Winter tires
    matter more than a big engine: a jeep on summer tires slides as far as a
    minivan does.

    Before a long trip, have a mechanic test the battery, and take on plenty of
    fuel. Clear the whole windshield and both headlights. Most drivers who leave
    the highway in January were sure that they had the car under control.
- key: roads/taxi
  title: Half a million miles in a taxi
  author: Nora Quill
  year: 2023
  text: >
    Yusuf's taxi has covered the distance of twenty trips round the world, nearly
    all of it in city traffic. The sedan is on its second engine, its fifth
    clutch and its thirtieth set of tires. He knows every road by its potholes.

    His advice to other drivers is short. Change the oil, go gently on the
    brakes, and find an honest mechanic. He once drove a limousine for a month
    and gave it up, because so long a car could not get past the delivery trucks.

- key: rivers/flood
  title: When the river leaves its banks
  author: Priya Marsh
  year: 2021
  text: >
    After nine days of rain the river rose over its banks and took back the
    valley. Brown water covered the meadows, and every stream from the hills
    added more. By morning only a line of willows showed where the bank had been.

    The flood was not all loss. As the water drained back into the channel, it
    left fresh silt on the fields. A marsh upstream had held back the worst, and
    the village now plans to give the river another one.
- key: rivers/otters
  title: Otters on the bank
  author: Priya Marsh
  year: 2023
  text: >
    The first sign was a footprint in the mud on the bank of the river. Otters
    had been gone from the valley for forty years, driven out by dirty water.
    Now the stream runs clear over its gravel, and the trout have come back.

    The otters sleep in a hole in the steep bank, among the roots of a willow. At
    dusk they slide into the water and hunt eels along the reeds. Sit still on
    the far shore, downwind, and one may swim past your boots.
- key: rivers/meander
  title: Why rivers bend
  author: Leo Fenwick
  year: 2019
  text: >
    No river stays straight for long. Where the water runs a little faster, it
    cuts into the bank and carries the soil downstream. On the inside of the
    bend the stream slows and drops its sand and gravel. So one bank retreats
    while the other advances, and the channel creeps across the valley.

    In time the loop grows so wide that a flood breaks through its neck. The
    river takes the short way, and the old bend becomes a quiet lake, which
    fills with silt and reeds until it is a marsh.
- key: rivers/canoe
  title: Three days by canoe
  author: Leo Fenwick
  year: 2022
  text: >
    We put the canoe in where the river is hardly more than a brook. For a day
    the stream wound between grassy banks, and we ducked under willows. Then a
    creek came in from the east, the valley narrowed, and we heard the rapids.

    We came through with a boat full of water and camped on a bank of gravel to
    dry out. Below the waterfall the river grew wide and slow. On the third
    evening the water tasted of salt, and we paddled past mud and reeds into
    the estuary.
- key: rivers/salmon
  title: The salmon come home
  author: Priya Marsh
  year: 2024
  text: >
    For a century a dam closed the river, and the salmon gathered below it each
    autumn and went no farther. Last year the dam came down. The water cut a new
    channel through the silt of the old lake, and volunteers planted willows to
    hold the muddy banks.

    In October the first salmon swam up from the estuary. They passed the rapids
    and turned into the small streams at the head of the valley, to lay their
    eggs in the gravel. Half the town stood on the bank of the river to watch.
- key: rivers/fishing
  title: Reading the water
  author: Leo Fenwick
  year: 2020
  text: >
    A good angler spends the first hour on the bank, looking at the river. Trout
    are lazy fish. They lie in slow water beside fast water, behind a rock or
    under a hollow bank, and let the stream bring their dinner.

    Walk upstream, keep low among the reeds, and do not let your shadow fall on
    the pool. After a flood, when the river is thick with mud, try the mouth of
    a clear brook. If the trout still refuse, you have had a day in the valley.

- key: money/mortgage
  title: What the bank asks before a mortgage
  author: Helen Okoro
  year: 2022
  text: >
    A bank that lends you money for thirty years wants to know you well. It will
    ask about your income, your savings and your debts. The larger your deposit,
    the smaller the loan, and the lower the interest rate that the lender offers.

    Compare the mortgages of at least three banks, and count the fees as well as
    the monthly payment. Then work out that payment at a higher interest rate. A
    borrower who can still sleep has found the right loan.
- key: money/bank-run
  title: Anatomy of a bank run
  author: Helen Okoro
  year: 2023
  text: >
    No bank keeps all of its deposits in cash. It lends the money out as loans
    and mortgages, and trusts that its customers will not all want their savings
    on the same day. A rumour can end that trust in an afternoon.

    Once the queue forms, it is wise to join it, even if the bank is sound. The
    lender must sell its assets at a loss to raise cash, and investors flee. That
    is why governments insure deposits, and why the central bank stands ready
    with emergency credit.
- key: money/inflation
  title: Interest rates and the price of bread
  author: Sam Berrow
  year: 2024
  text: >
    When inflation climbs, the central bank raises its interest rate, and every
    other bank follows. Loans and mortgages cost more, so borrowers spend less
    money. Savings earn more, so cash stays on deposit. In a year or two, prices
    slow down.

    The cure is blunt. A firm with heavy debts may fail, and a family whose
    income is fixed feels each payment. Bankers must guess how much credit the
    economy can do without, and investors bet on every guess.
- key: money/savings
  title: The slow magic of savings
  author: Sam Berrow
  year: 2019
  text: >
    Money left in a bank earns interest, and then the interest earns interest.
    At five percent, savings double in about fourteen years. The same arithmetic
    works for the lender when you are in debt, and a credit card charges four
    times as much.

    So pay off the expensive loans first. Next, keep three months of income in
    cash, on deposit at a bank with low fees. Only then become an investor, and
    remember that inflation takes its share of any profit.
- key: money/bakery-loan
  title: A loan for the bakery
  author: Helen Okoro
  year: 2020
  text: >
    Two banks refused to lend Rosa the money for a second oven. She had a steady
    income and no debt, but no assets to offer as collateral. The third lender
    was a credit union, whose manager bought her bread every morning.

    He read her accounts, asked about her cash and her profit, and approved the
    loan at a fair interest rate. She made the last payment a year early. Now
    the big banks write to offer her credit, and she keeps her savings where
    they are.
- key: money/fraud
  title: Your bank will never ask
  author: Sam Berrow
  year: 2021
  text: >
    The caller says that he is from your bank, and that thieves are after your
    savings. He asks you to move the money to a safe account. The account is
    his, and the payment is gone in minutes.

    No banker will ever ask a customer to transfer money or to withdraw cash.
    Hang up, and ring the number on your credit card. If you have already paid,
    tell the bank at once: it can sometimes freeze the deposit, and stop the
    fraud before a loan is taken out in your name.

- key: sky/telescope
  title: A first telescope
  author: Ada Lindqvist
  year: 2020
  text: >
    Buy the telescope that you will carry outside. A small one shows the craters
    of the moon, the rings of Saturn and four satellites in orbit round Jupiter,
    which is more than any astronomer had seen before Galileo.

    Begin with the planets, since they shine through the glow of a city. For a
    galaxy or a nebula you need a dark sky and a night with no moon. Learn a few
    constellations first, and let their bright stars lead the telescope to the
    faint ones.
- key: sky/eclipse
  title: Four minutes of night
  author: Ada Lindqvist
  year: 2024
  text: >
    The sun is four hundred times wider than the moon, and four hundred times
    farther away. To that accident we owe the total eclipse. When its orbit
    carries the moon exactly across the sun, the sky darkens at noon, and the
    planets and the brighter stars come out.

    Astronomers haul their telescopes across the world for those minutes. Venus
    hangs beside a black sun, and the horizon glows on every side. Then light
    breaks through at the edge of the moon, and everyone asks the date of the
    next eclipse.
- key: sky/comet
  title: The comet returns
  author: Leo Fenwick
  year: 2021
  text: >
    For most of its orbit a comet is a dark lump of ice, far beyond the planets.
    As it falls toward the sun, the ice turns to gas and the comet begins to
    glow. An astronomer with a modest telescope may be the first to notice a
    smudge moving among the stars.

    Every visit leaves dust along the orbit. When the Earth passes through it,
    the grains burn up as meteors, and on a night without a moon they seem to
    pour from a single constellation in the sky.
- key: sky/mars
  title: Mars at its closest
  author: Ada Lindqvist
  year: 2022
  text: >
    Every twenty-six months the Earth overtakes Mars on its orbit round the sun.
    The red planet then rises at sunset and outshines every star in the sky. For
    some weeks it even seems to move backward through the constellations, which
    puzzled astronomers for two thousand years.

    A good telescope shows a white polar cap and some dark markings. The two
    moons are too faint for most observers. Spacecraft have since mapped every
    crater, but the planet is still best seen on a cold night from a garden.
- key: sky/galaxies
  title: The oldest light you can see
  author: Ada Lindqvist
  year: 2019
  text: >
    On a clear autumn night, look for a faint oval in the constellation of
    Andromeda. It is a galaxy of a trillion stars, and its light set out more
    than two million years ago. Astronomers took it for a nearby nebula until a
    great telescope picked out single stars in it.

    The universe grew enormously that year. Our sun became one star in one
    galaxy, and every deep photograph of the sky now shows thousands of
    galaxies more, each with its own suns and planets.
- key: sky/exoplanets
  title: Planets of other stars
  author: Sam Berrow
  year: 2023
  text: >
    A planet that crosses the face of its star dims the light by a trace, like a
    tiny eclipse. A telescope in orbit can watch a hundred thousand stars for
    that flicker. In this way astronomers have found planets all over the sky.

    Many are nothing like the Earth. Some are as large as Jupiter and circle
    their suns in three days. But small, rocky planets are common too, and the
    galaxy must hold billions. The next telescopes will search them for air,
    and perhaps for moons.
